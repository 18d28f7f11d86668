#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Forgive
{
    // What the generated methods share.
    internal static unsafe partial class Native
    {
        // Twice the longest pattern.
        internal const int TextRoom = 8192;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static void Check(Status status)
        {
            if (status < 0)
            {
                Throw(status);
            }
        }

        // The library takes an empty buffer for a question about the size, and has no message then.
        internal static void Check(Status status, int room, nuint needed)
        {
            if (status == Status.TooSmall)
            {
                throw new ForgiveException(status, $"The buffer's length is {room}, and the answer needs {needed}.");
            }
            Check(status);
        }

        // What comes from the network is not the programmer's mistake.
        internal static Status CheckDatagram(Status status)
        {
            if (status is not (Status.Malformed or Status.Mismatch or Status.Limit))
            {
                Check(status);
            }
            return status;
        }

        // C# 9 cannot give a struct a constructor without parameters, so `new` makes one of zeros.
        internal static void CheckStart(uint structSize, string type)
        {
            if (structSize == 0)
            {
                throw new ForgiveException(Status.Argument, $"Start from {type}.Defaults, and not from new {type}().");
            }
        }

        internal static int Index(int index, int count) =>
            (uint)index < count ? index : throw new ArgumentOutOfRangeException(nameof(index), index, $"There are {count}.");

        internal static long Microseconds(TimeSpan time) => time.Ticks / 10;

        internal static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text)!;

        private static void Throw(Status status) =>
            throw (status == Status.Handle
                ? new ObjectDisposedException(null, Library.LastError())
                : new ForgiveException(status, Library.LastError()));
    }
}
