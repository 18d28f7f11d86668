using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Forgive;
using NUnit.Framework;

namespace Tests
{
    // The suite has saved what two C programs print: layouts.txt and seeded.txt.
    internal static class AgainstC
    {
        private const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic;

        public static IEnumerable<MethodInfo> Imports =>
            typeof(Jump).Assembly.GetType("Forgive.Native")!.GetMethods(Any | BindingFlags.Static)
                .Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl));

        [Test]
        public static void EachStructHasTheLayoutThatCGivesIt()
        {
            var structs = typeof(Jump).Assembly.GetExportedTypes().Where(type => type.IsValueType && !type.IsEnum && !type.IsNested).ToList();
            var seen = new HashSet<Type>();
            foreach (Match line in Regex.Matches(File.ReadAllText("layouts.txt"), @"fgv_(\w+)\.?(\w*): (\d+) bytes(?: at (\d+))?").Cast<Match>())
            {
                string[] parts = line.Groups.Cast<Group>().Select(group => group.Value.Replace("_", "")).ToArray();
                string name = parts[1] switch { "input" => "InputRecord", "sample" => "InputSample", var plain => plain };
                Type type = typeof(Jump).Assembly.GetType($"Forgive.{name}", true, true)!;
                if (type.IsClass)
                {
                    Assert.AreEqual("8", parts[3], "a handle is passed as a ulong");
                }
                else if (parts[2].Length == 0)
                {
                    Assert.AreEqual(parts[3], $"{Marshal.SizeOf(type)}", line.Value);
                    seen.Add(type);
                }
                else
                {
                    FieldInfo field = type.GetField(parts[2], Any | BindingFlags.Instance | BindingFlags.IgnoreCase)!;
                    Type held = field.FieldType.IsEnum ? field.FieldType.GetEnumUnderlyingType() : field.FieldType;
                    Assert.AreEqual($"{parts[3]} at {parts[4]}", $"{Marshal.SizeOf(held)} at {Marshal.OffsetOf(type, field.Name)}", line.Value);
                }
            }
            CollectionAssert.AreEquivalent(new[] { typeof(InputValues), typeof(FrameInputs) }, structs.Except(seen));
        }

        [Test]
        public static void ASeededRunGivesTheSameBytesAndMakesNoGarbage()
        {
            using var run = new SeededRun();
            var lines = new List<string>();
            long garbage = 0;
            for (int tick = 1; tick <= 20_000; tick++)
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                run.Tick(tick);
                // The runtime allocates when it first compiles a method.
                garbage += tick > 2000 ? GC.GetAllocatedBytesForCurrentThread() - before : 0;
                if (tick % 500 == 0)
                {
                    lines.Add($"{run.Checksum:x16} {BitConverter.ToString(run.Server.Save().ToArray())}-");
                }
            }
            Assert.AreEqual(File.ReadAllLines("seeded.txt"), lines);
            Assert.AreEqual(0, garbage);
            Assert.That(run.Server.Counts is ( > 300, > 300) && run.Client.GetStats().Corrections > 10);
        }
    }

    // The twin of seeded.c.
    internal sealed class SeededRun : IDisposable
    {
        public readonly Runner Server = new(File.ReadAllText("combat.toml"));
        public readonly Client Client = new(60);
        public ulong Checksum;
        private readonly Runner predicted = new(File.ReadAllText("combat.toml"));
        private readonly Gate gate = new(60);
        private readonly Jump jump = new(60);
        private readonly Intents intents = new(60);
        private readonly byte[] buffer = new byte[4096];
        private ulong seed = 1;

        public SeededRun() => intents.LoadRules(File.ReadAllText("combat.toml"));

        public void Tick(int tick)
        {
            var input = new JumpInput { Pressed = Below(9) == 0, Grounded = tick % 40 < 15, WallSide = (int)Below(30) / 28 };
            if (jump.Step(input, tick, out var result))
            {
                Note(MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref result, 1)));
            }
            intents.SetTag(intents.FindTag("hit"), Below(4) == 0, tick);
            intents.Feed(new InputSample { Down = Below(6) == 0 ? Below(32) : 0 }, tick);
            if (intents.TryConsumeNext(tick, out var intent))
            {
                Note(MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref intent, 1)));
            }
            Checksum ^= jump.GetChecksum() + intents.GetChecksum();

            var now = TimeSpan.FromTicks(tick * 166_670L);
            Client.SetButton((int)Below(9), Below(2) == 0);
            Client.SetValues(40, new InputValues((int)Below(3), -5));
            Span<byte> packet = predicted.Turn(Client, now);
            if (!packet.IsEmpty && tick % 300 > 5)
            {
                // Each gate has a run number of its own, which is also in the checksum at the end.
                Note(packet[5..^4]);
                gate.Receive(packet);
            }
            Server.Simulate(gate.Advance());
            Span<byte> update = gate.EncodeUpdate(Server.Save(), buffer);
            Note(update[5..^4]);
            Client.Receive(update, now);
        }

        public void Dispose() => Array.ForEach(new IDisposable[] { Server, Client, predicted, gate, jump, intents }, it => it.Dispose());

        private uint Below(uint limit)
        {
            seed = (seed * 6364136223846793005) + 1;
            return (uint)(seed >> 33) % limit;
        }

        private void Note(Span<byte> bytes)
        {
            foreach (byte one in bytes)
            {
                Checksum = (Checksum ^ one) * 1099511628211;
            }
        }
    }
}
