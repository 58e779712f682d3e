//! How a command's work grows in Redis: its big-O, with what the N stands for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    /// O(1)
    Constant,
    /// O(1) for each key, field or element that the command names, moves or returns.
    PerItem,
    /// O(N) in the value's or the database's size.
    Linear,
    /// O(S+N): the way to the start, and then the items returned.
    Range,
    /// O(N+M*log(M))
    Sorting,
    /// O(N*M) in the sizes of two inputs.
    Product,
    /// O(N*M): each member of the smallest set is looked up in each set.
    SmallestSet,
    /// O(log N) for each item that the command names.
    Logarithmic,
    /// O(log N + M): the way to the start, and then the items returned or removed.
    LogRange,
    /// O(N) in what the server keeps beside the data, such as clients, subscriptions or queued commands.
    Bookkeeping,
}
