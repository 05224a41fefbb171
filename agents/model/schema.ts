import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Leaves out what costs a prompt more than it tells, and keeps to the keywords that every server reads. */
function compact({ jsonSchema: node }: { jsonSchema: JsonSchema }): void {
  if (node.format) delete node.pattern;
  if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
  if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
  if (node.oneOf) node.anyOf = node.oneOf;
  if (node.const !== undefined) node.enum = [node.const];
  for (const keyword of ["oneOf", "const", "minLength", "maxLength"]) delete node[keyword];
}

export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any", override: compact });
  return rest;
}

function branchesOf(node: unknown): JsonSchema[] {
  if (typeof node !== "object" || node === null) return [];
  const schema = node as JsonSchema;
  return [schema, ...[...(schema.anyOf ?? []), ...(schema.allOf ?? [])].flatMap(branchesOf)];
}

/** Models write null for an argument that they mean to leave out. It stays only where a schema gives it a meaning. */
export function withoutNulls(value: unknown, schemas: unknown[]): unknown {
  const branches = schemas.flatMap(branchesOf);
  if (Array.isArray(value))
    return value.map((item) =>
      withoutNulls(
        item,
        branches.map(({ items }) => items),
      ),
    );
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).flatMap(([key, held]) => {
    const own = branches.map(({ properties, additionalProperties }) => properties?.[key] ?? additionalProperties);
    const isMeant = held !== null || own.flatMap(branchesOf).some(({ type }) => [type].flat().includes("null"));
    return isMeant ? [[key, withoutNulls(held, own)]] : [];
  });
  return Object.fromEntries(entries);
}
