// Answers the questions that keep nothing.

import start, { askLab, rememberIndices, takeIndices } from "../pool/cutcard.js";
import { replyOf } from "./reply.js";
import { serve } from "./serve.js";

serve(start, (method, path, body, indices) => {
  if (indices) rememberIndices(indices);
  const reply = replyOf(() => askLab(method, path, body));
  return reply.status === 200 ? { ...reply, indices: takeIndices() } : reply;
});
