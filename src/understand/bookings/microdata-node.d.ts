declare module "microdata-node" {
  const microdata: { toJson(html: string): { items: unknown[] } };
  export default microdata;
}
