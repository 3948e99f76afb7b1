// Answers the questions that keep nothing.

import start, { askLab } from "../pool/cutcard.js";
import { replyOf } from "./reply.js";
import { serve } from "./serve.js";

serve(start, (method, path, body) => replyOf(() => askLab(method, path, body)));
