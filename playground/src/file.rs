//! Files that the learner opens, and how much of them the page takes.

use tutorials::Text;

/// No saved work that a browser could hold is longer.
pub const FILE_BYTES: usize = 32 * engine::MEGABYTE;
/// So many files, or links in one, open at once.
pub const FILE_LIMIT: usize = 500;

/// A file's name, and its text or why it has none.
pub type File = (String, Result<String, Text>);
