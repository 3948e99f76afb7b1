// `Schema<"View">` is the server's type of that name. `npm run types` generates them all.

type Schemas = import("../../../../target/openapi").components["schemas"];
type Schema<Name extends keyof Schemas> = Schemas[Name];
