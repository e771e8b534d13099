// What a Goodreads file can give the reality check, told from its layout so that a plan need not read it.
import type { Layout } from "../parsed.ts";

export function isLibrary({ shape }: Layout): boolean {
  return shape === "library_export";
}

export function hasRatings(layout: Layout): boolean {
  return isLibrary(layout) || ["ratings", "reviews", "spoiler_reviews"].includes(layout.shape);
}

/** UCSD's books are no such list: they give authors by number. JSON has no header to go by, and so has to be read. */
export function listsBooks(layout: Layout): boolean {
  const { shape, syntax, columns } = layout;
  const named = columns.includes("title") && (columns.includes("author") || columns.includes("authors"));
  return (
    (isLibrary(layout) || ["book_histograms", "book_list"].includes(shape)) && (named || syntax !== "csv")
  );
}
