#nullable enable
using System;

namespace Forgive
{
    /// <summary>
    /// One frame's inputs, from a history, a gate or a client alike, so that both ends can share one
    /// simulation. A gate's last until <c>Advance</c>, and a client's until <c>Next</c>.
    /// </summary>
    public readonly struct FrameInputs
    {
        private readonly NativeObject? source;

        internal FrameInputs(NativeObject source, uint frame) => (this.source, Frame) = (source, frame);

        /// <summary>The frame's number.</summary>
        public uint Frame { get; }

        internal NativeObject Source =>
            source ?? throw new InvalidOperationException("Take a FrameInputs from a History, a Gate or a Client.");

        /// <summary>The state of <c>action</c> on this frame.</summary>
        public ActionState GetState(int action) => Source switch
        {
            Gate gate => gate.GetState(action),
            Client client => client.GetState(action),
            var history => ((History)history).GetState(Frame, action, out _),
        };

        /// <summary>Copies the frame's inputs to <c>buffer</c>, and returns the part that they fill.</summary>
        public Span<InputRecord> GetInputs(Span<InputRecord> buffer) => Source switch
        {
            Gate gate => gate.GetInputs(buffer),
            Client client => client.GetInputs(buffer),
            var history => ((History)history).Replay(Frame, buffer, out _),
        };

        /// <summary>Whether a history has trimmed or evicted this frame, or it had not arrived at a gate.</summary>
        public bool IsLost()
        {
            if (Source is History history)
            {
                history.GetState(Frame, 0, out bool isLost);
                return isLost;
            }
            return Source is Gate gate && gate.IsLost();
        }
    }

    public sealed partial class History
    {
        /// <summary>The inputs of <c>frame</c>, to simulate it again.</summary>
        public FrameInputs Replay(uint frame) => new(this, frame);
    }

    public sealed partial class Jump
    {
        /// <summary>Records the presses and releases of <c>action</c> in one frame.</summary>
        public void FeedFrame(FrameInputs frame, int action, long at)
        {
            Native.Check(Native.fgv_jump_feed_frame(Handle, frame.Source.Handle, frame.Frame, action, at));
            GC.KeepAlive(this);
            GC.KeepAlive(frame.Source);
        }
    }

    public sealed unsafe partial class Intents
    {
        /// <summary>
        /// <c>Feed</c> for one frame. Call it on every frame. Actions 0 to 31 are the sample's bits,
        /// and the controls' <c>StickAction</c> is its stick.
        /// </summary>
        public uint FeedFrame(FrameInputs frame, bool facingLeft, long now)
        {
            uint direction = 0;
            Native.Check(Native.fgv_intents_feed_frame(
                Handle, frame.Source.Handle, frame.Frame, facingLeft ? (byte)1 : (byte)0, now, &direction));
            GC.KeepAlive(this);
            GC.KeepAlive(frame.Source);
            return direction;
        }
    }
}
