#nullable enable
using System;

namespace Forgive
{
    public sealed unsafe partial class Intents
    {
        /// <summary>Defines an action (0 to 255) with the default settings.</summary>
        public void Define(int action) => Define(action, ActionConfig.Defaults(GetConfig().UnitsPerSecond));

        /// <summary>
        /// Adds a pattern to an action, and defines the action with the defaults if it is new. It
        /// forgets the input so far, and releases the actions that patterns hold.
        /// </summary>
        public void Bind(int action, string pattern)
        {
            Native.Check(Native.fgv_intents_bind(Handle, action, pattern, null));
            GC.KeepAlive(this);
        }

        /// <summary><c>Bind</c> for a pattern that someone has typed. A bad one gives false.</summary>
        public bool TryBind(int action, string pattern, out PatternError error)
        {
            PatternError found = default;
            Status status = Native.fgv_intents_bind(Handle, action, pattern, &found);
            GC.KeepAlive(this);
            error = found;
            if (found.Kind == PatternErrorKind.None)
            {
                Native.Check(status);
            }
            return status == Status.Ok;
        }

        /// <summary>Turns the tag <c>bit</c> (0 to 63) on until further notice, or off.</summary>
        public void SetTag(int bit, bool on, long now) => SetTags(Mask(bit), on, now);

        /// <summary>Turns the tag <c>bit</c> on, and off again at <c>offAt</c>, which a freeze postpones.</summary>
        public void SetTagUntil(int bit, long offAt, long now) => SetTagsUntil(Mask(bit), offAt, now);

        /// <summary>Whether the tag <c>bit</c> was on at the last <c>now</c>.</summary>
        public bool HasTag(int bit) => (GetTags() & Mask(bit)) != 0;

        private static ulong Mask(int bit) =>
            (uint)bit < 64 ? 1UL << bit : throw new ForgiveException(Status.Limit, $"A tag is from 0 to 63, and not {bit}.");
    }
}
