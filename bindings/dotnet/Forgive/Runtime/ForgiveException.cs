#nullable enable
using System;

namespace Forgive
{
    /// <summary>A call that the library refused. The call has changed nothing.</summary>
    public sealed class ForgiveException : Exception
    {
        internal ForgiveException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of mistake.</summary>
        public Status Status { get; }
    }
}
