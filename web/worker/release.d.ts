// The build writes these above the worker's code.

/** The release's folder, whose name follows from its contents. */
declare const FOLDER: string;
/** Each file's name, with its hash. */
declare const FILES: Record<string, string>;
