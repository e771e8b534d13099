// The parser alone loads without the library's tables of CSS, but has no types of its own.
declare module "css-tree/parser" {
  export { parse as default } from "css-tree";
}
