#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Forgive
{
    /// <summary>The calls that belong to no one object.</summary>
    public static unsafe partial class Library
    {
        /// <summary>The message of this thread's latest error, such as why a datagram was refused.</summary>
        public static string LastError()
        {
            byte* text = stackalloc byte[Native.TextRoom];
            _ = Native.fgv_last_error(text, Native.TextRoom);
            return Native.Text(text);
        }

        /// <summary>
        /// Returns <c>own</c>, a jump and an intent buffer to what <c>SavePlayer</c> wrote. It
        /// changes all of them or none. Either object may be null, if it was when saving.
        /// </summary>
        public static void LoadPlayer(
            Span<byte> own, Jump? jump, Intents? intents, ReadOnlySpan<byte> bytes, LoadOptions flags = LoadOptions.None)
        {
            fixed (byte* ownAt = own, bytesAt = &MemoryMarshal.GetReference(bytes))
            {
                Native.Check(Native.fgv_load_player(
                    ownAt, (nuint)own.Length, jump?.Handle ?? 0, intents?.Handle ?? 0, bytesAt, (nuint)bytes.Length, flags));
            }
            GC.KeepAlive(jump);
            GC.KeepAlive(intents);
        }
    }
}
