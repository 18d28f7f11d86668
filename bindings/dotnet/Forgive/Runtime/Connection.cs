#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Forgive
{
    public sealed unsafe partial class Gate
    {
        /// <summary>
        /// Takes a packet from <c>Client.Encode</c> or <c>History.Encode</c>. Packets may be lost,
        /// repeated and reordered, and a bad one throws nothing.
        /// </summary>
        /// <returns>
        /// <c>Ok</c>, or <c>None</c> if no frame of it was both new and in time. A packet that is
        /// refused gives <c>Malformed</c>, <c>Mismatch</c> or <c>Limit</c>, and <c>Library.LastError</c> says why.
        /// </returns>
        public Status Receive(ReadOnlySpan<byte> packet)
        {
            fixed (byte* bytes = &MemoryMarshal.GetReference(packet))
            {
                Status status = Native.fgv_gate_receive(Handle, bytes, (nuint)packet.Length);
                GC.KeepAlive(this);
                return Native.CheckDatagram(status);
            }
        }

        /// <summary>Moves to the next frame. Call it once per server frame, whether or not packets came.</summary>
        public FrameInputs Advance()
        {
            uint frame = 0;
            Native.Check(Native.fgv_gate_advance(Handle, &frame));
            return new FrameInputs(this, frame);
        }
    }

    public sealed unsafe partial class Client
    {
        /// <summary>
        /// Takes an update from <c>Gate.EncodeUpdate</c>. The first one joins. Updates may be lost,
        /// repeated and reordered, and a bad one throws nothing.
        /// </summary>
        /// <returns>
        /// <c>Ok</c> for the newest update so far, or else <c>None</c>. An update that is refused
        /// gives <c>Malformed</c>, <c>Mismatch</c> or <c>Limit</c>, and <c>Library.LastError</c> says why.
        /// </returns>
        public Status Receive(ReadOnlySpan<byte> update, TimeSpan now)
        {
            fixed (byte* bytes = &MemoryMarshal.GetReference(update))
            {
                Status status = Native.fgv_client_receive(Handle, bytes, (nuint)update.Length, Native.Microseconds(now));
                GC.KeepAlive(this);
                return Native.CheckDatagram(status);
            }
        }

        /// <summary>The inputs of the frame that <c>step</c> says to simulate.</summary>
        public FrameInputs Inputs(in Step step) => new(this, step.Frame);
    }
}
