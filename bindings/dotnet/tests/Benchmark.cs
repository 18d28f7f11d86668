using System;
using System.Diagnostics;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Forgive;
using NUnit.Framework;

namespace Tests
{
    // A jump's step from C and from C#, in one process and on one library.
    internal static class Benchmark
    {
        private const int Count = 64 * 256, Rounds = 301;

        // The course of benches/course.hpp, which has two jumps.
        private static readonly JumpInput[] Course = Enumerable.Range(0, 64).Select(tick => new JumpInput
        {
            Pressed = tick is 5 or 43,
            Released = tick is 12 or 50,
            Grounded = tick is 8 or (>= 24 and <= 40),
        }).ToArray();

        public static void Run()
        {
            Console.WriteLine("| Options | C, ns | C# in a loop | Ratio | C#, one step in a method | Ratio |\n|---|---|---|---|---|---|");
            var loops = new Func<Jump, int>[] { jump => Steps(jump.Handle, ref Course[0], Count), InALoop, OneInAMethod };
            foreach (var options in new[] { ConfigOptions.None, ConfigOptions.NoLock })
            {
                var rounds = Enumerable.Range(0, Rounds).Select(_ => loops.Select(loop => Time(loop, options)).ToArray()).ToList();
                double Median(int loop) => rounds.Select(round => round[loop]).OrderBy(time => time).ElementAt(Rounds / 2);
                double c = Median(0);
                Console.WriteLine($"| {options} | {c:F1} | {Median(1):F1} | {Median(1) / c:F2} | {Median(2):F1} | {Median(2) / c:F2} |");
            }
        }

        private static double Time(Func<Jump, int> loop, ConfigOptions options)
        {
            var config = JumpConfig.Defaults(60);
            config.Flags = options;
            using var jump = new Jump(config);
            var clock = Stopwatch.StartNew();
            int jumps = loop(jump);
            double nanoseconds = clock.Elapsed.Ticks * 100.0 / Count;
            Assert.AreEqual(Count / 32, jumps);
            return nanoseconds;
        }

        private static int InALoop(Jump jump)
        {
            int jumps = 0;
            for (int tick = 0; tick < Count; tick++)
            {
                jumps += jump.Step(Course[tick & 63], tick, out _) ? 1 : 0;
            }
            return jumps;
        }

        private static int OneInAMethod(Jump jump)
        {
            int jumps = 0;
            for (int tick = 0; tick < Count; tick++)
            {
                jumps += One(jump, tick) ? 1 : 0;
            }
            return jumps;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static bool One(Jump jump, int tick) => jump.Step(Course[tick & 63], tick, out _);

        [DllImport("steps", EntryPoint = "steps")]
        private static extern int Steps(ulong jump, ref JumpInput course, int count);
    }
}
