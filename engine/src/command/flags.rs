//! The words that Redis describes a command with.

/// Declares enums whose variants each have a name in Redis's replies.
macro_rules! named {
    ($($(#[$doc:meta])* $enum:ident { $($variant:ident = $name:literal,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $enum {
            $($variant,)*
        }

        impl $enum {
            /// As Redis writes it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    )*};
}

named! {
    /// A command's chapter in Redis's manual.
    Group {
        List = "list",
        Hash = "hash",
        String = "string",
        Set = "set",
        SortedSet = "sorted-set",
        Stream = "stream",
        Array = "array",
        PubSub = "pubsub",
        Generic = "generic",
        Transactions = "transactions",
        Connection = "connection",
        Server = "server",
        Cluster = "cluster",
        Scripting = "scripting",
    }

    /// COMMAND's flags, and from `Nondeterministic` on, its tips.
    Flag {
        DenyOom = "denyoom",
        Admin = "admin",
        PubSub = "pubsub",
        NoScript = "noscript",
        Blocking = "blocking",
        Loading = "loading",
        Stale = "stale",
        SkipSlowlog = "skip_slowlog",
        Fast = "fast",
        NoAuth = "no_auth",
        MovableKeys = "movablekeys",
        AllowBusy = "allow_busy",
        Nondeterministic = "nondeterministic_output",
        Unordered = "nondeterministic_output_order",
        AllNodes = "request_policy:all_nodes",
        AllShards = "request_policy:all_shards",
        MultiShard = "request_policy:multi_shard",
        SpecialRequest = "request_policy:special",
        AggSum = "response_policy:agg_sum",
        AllSucceeded = "response_policy:all_succeeded",
        SpecialResponse = "response_policy:special",
    }

    /// An ACL category, in the order that Redis lists them.
    Acl {
        Keyspace = "@keyspace",
        Read = "@read",
        Write = "@write",
        Set = "@set",
        SortedSet = "@sortedset",
        List = "@list",
        Hash = "@hash",
        String = "@string",
        Array = "@array",
        Stream = "@stream",
        PubSub = "@pubsub",
        Admin = "@admin",
        Fast = "@fast",
        Slow = "@slow",
        Blocking = "@blocking",
        Dangerous = "@dangerous",
        Connection = "@connection",
        Transaction = "@transaction",
        Scripting = "@scripting",
    }

    /// What a command does with a key. It reads it only, reads and writes, overwrites or removes it; then
    /// it returns what is there, or updates, inserts or deletes some of that.
    KeyFlag {
        RO = "RO",
        RW = "RW",
        OW = "OW",
        RM = "RM",
        Access = "access",
        Update = "update",
        Insert = "insert",
        Delete = "delete",
        NotKey = "not_key",
        VariableFlags = "variable_flags",
    }
}

impl Group {
    /// What TYPE answers for the keys that its commands work on.
    pub fn type_name(self) -> Option<&'static str> {
        match self {
            Self::SortedSet => Some("zset"),
            Self::List | Self::Hash | Self::String | Self::Set | Self::Stream | Self::Array => {
                Some(self.name())
            }
            _ => None,
        }
    }
}

impl Flag {
    pub(super) fn is_tip(self) -> bool {
        self >= Self::Nondeterministic
    }
}
