// The code of docs/csharp.md. Recipes.cs checks it.
using System;
using System.IO;
using System.Runtime.InteropServices;
using Forgive;

namespace Tests
{
    internal static class FirstJump
    {
        public static float Run(long tick, bool onGround)
        {
            float velocityY = 0;
            using var jump = new Forgive.Jump(60);
            jump.Request(tick);
            jump.SetGrounded(onGround, tick);
            if (jump.TryConsume(tick, out var result))
            {
                velocityY = 8; // result.Waited and result.Source say how it came about
            }
            return result.Source == JumpSource.Ground ? velocityY : -velocityY;
        }
    }

    internal sealed class Hero : IDisposable
    {
        public const string Rules = @"
buttons = ['light']
tags = ['menu']

[defaults]
dropped_by = 'menu'

[actions.slash1]
patterns = 'light'
length = '24f'
cancels = [{ into = 'slash2', when = '14f..30f' }]

[actions.slash2]
patterns = 'light'
follow_up = true
length = '26f'
";

        private readonly Jump jump;
        private readonly Intents intents;
        private InputSample sample;
        private long tick; // the next one to run

        public Hero(string rules, int ticksPerSecond)
        {
            jump = new Jump(ticksPerSecond);
            intents = new Intents(ticksPerSecond);
            jump.LoadRules(rules);
            intents.LoadRules(rules);
        }

        // Call this on every frame that is drawn, so that no tap falls between two ticks.
        public void ReadInput(bool jumpIsDown, bool lightIsDown)
        {
            jump.SetButton(jumpIsDown, tick);
            uint down = lightIsDown ? intents.FindButtons("light") : 0;
            sample.Pressed |= down & ~sample.Down;
            sample.Down = down;
        }

        public void Tick(bool onGround)
        {
            jump.SetGrounded(onGround, tick);
            if (jump.TryConsume(tick, out _))
            {
                Play("jump");
            }
            intents.Feed(sample, tick);
            sample.Pressed = 0;
            if (intents.TryConsumeNext(tick, out var intent))
            {
                Play(intent.Action == intents.FindAction("slash2") ? "second slash" : "first slash");
            }
            tick++;
        }

        // Presses in a menu do nothing afterwards, and nor does the press that closes it.
        public void SetPaused(bool paused)
        {
            jump.SetIgnoring(paused, tick);
            intents.SetTag(intents.FindTag("menu"), paused, tick);
        }

        public void Dispose()
        {
            jump.Dispose();
            intents.Dispose();
        }

        public void Join(Playtest playtest)
        {
            jump.JoinPlaytest(playtest, "hero");
            intents.JoinPlaytest(playtest, "hero");
        }

        public static void OnBugKey(Playtest playtest) => File.WriteAllBytes("bug.fgvc", playtest.SaveCapture());

        public string Played { get; private set; } = "";

        private void Play(string name) => Played += $"{name} at {tick}, ";
    }

    // One player's simulation, for a client and its server.
    internal sealed class Runner : IDisposable
    {
        public readonly Jump Jump = new(60);
        public readonly Intents Intents = new(60);
        private readonly int[] own = new int[3]; // the tick, the jumps and the moves
        private readonly byte[] buffer = new byte[4096];

        public Runner(string rules) => Intents.LoadRules(rules);

        public (int Jumps, int Moves) Counts => (own[1], own[2]);

        public void Simulate(FrameInputs inputs)
        {
            int now = ++own[0];
            Jump.FeedFrame(inputs, 8, now);
            Jump.SetGrounded(now % 10 < 6, now);
            own[1] += Jump.TryConsume(now, out _) ? 1 : 0;
            Intents.FeedFrame(inputs, false, now);
            own[2] += Intents.TryConsumeNext(now, out _) ? 1 : 0;
        }

        public Span<byte> Save() => Library.SavePlayer(MemoryMarshal.AsBytes(own.AsSpan()), Jump, Intents, buffer);

        public void Load(ReadOnlySpan<byte> bytes) =>
            Library.LoadPlayer(MemoryMarshal.AsBytes(own.AsSpan()), Jump, Intents, bytes, LoadOptions.Replay);

        public Span<byte> Turn(Client client, TimeSpan now)
        {
            while (client.Next(now, out var step))
            {
                if (step.Kind == StepKind.Load)
                {
                    Load(client.GetServerState(buffer));
                }
                else
                {
                    Simulate(client.Inputs(step));
                    client.Record(Save());
                }
            }
            return client.Encode(now, buffer); // send it, unless it is empty
        }

        public void Dispose()
        {
            Jump.Dispose();
            Intents.Dispose();
        }
    }
}
