#nullable enable
namespace Forgive
{
    /// <summary>The four values of an input, such as a stick's x and y.</summary>
    public readonly struct InputValues
    {
        private readonly int first, second, third, fourth;

        /// <summary>The values that you leave out are 0.</summary>
        public InputValues(int first, int second = 0, int third = 0, int fourth = 0) =>
            (this.first, this.second, this.third, this.fourth) = (first, second, third, fourth);

        /// <summary>The value with this index, from 0 to 3.</summary>
        public int this[int index] => Native.Index(index, 4) switch { 0 => first, 1 => second, 2 => third, _ => fourth };
    }

    public partial struct InputSample
    {
        /// <summary>
        /// The player's own time, in the buffer's units, for a game whose <c>now</c> slows down or
        /// speeds up. Gaps, taps, holds, charges and chords are then measured on it.
        /// </summary>
        public long? PlayerTime
        {
            readonly get => hasPlayerTime != 0 ? playerTime : null;
            set => (hasPlayerTime, playerTime) = (value.HasValue ? 1u : 0u, value ?? 0);
        }
    }
}
