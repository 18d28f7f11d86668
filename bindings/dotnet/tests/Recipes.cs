using System;
using System.IO;
using System.Numerics;
using System.Text;
using Forgive;
using NUnit.Framework;

namespace Tests
{
    internal static class Recipes
    {
        [Test]
        public static void TheFirstJumpNeedsTheGround()
        {
            Assert.AreEqual(8, FirstJump.Run(10, true));
            Assert.AreEqual(0, FirstJump.Run(10, false));
        }

        [Test]
        public static void TapsBetweenTicksGiveAChainAJumpAndACapture()
        {
            using var playtest = new Playtest();
            using (var hero = new Hero(Hero.Rules, 60))
            {
                hero.Join(playtest);
                for (int frame = 0; frame < 300; frame++)
                {
                    hero.ReadInput(frame is 61 or 200, frame is 1 or 31);
                    if (frame % 3 == 2)
                    {
                        hero.Tick(frame is > 70 and < 100);
                    }
                }
                Assert.AreEqual("first slash at 0, second slash at 14, jump at 23, ", hero.Played);
            }
            Hero.OnBugKey(playtest);
            Assert.AreEqual(playtest.SaveCapture(new byte[65536]).ToArray(), File.ReadAllBytes("bug.fgvc"));
        }

        [Test]
        public static void AMenuThatStopsTheTicksKeepsItsPresses()
        {
            using var hero = new Hero(Hero.Rules, 50);
            for (int frame = 0; frame < 30; frame++)
            {
                bool isDown = frame is 6 or (>= 9 and <= 12) or 20, isPaused = frame is >= 5 and < 9;
                hero.SetPaused(isPaused);
                hero.ReadInput(isDown, isDown);
                if (!isPaused)
                {
                    hero.Tick(true);
                }
            }
            Assert.AreEqual("jump at 16, first slash at 16, ", hero.Played);
        }

        [Test]
        public static void SettingsAndResultsKeepTheirMeaning()
        {
            var config = JumpConfig.Defaults(60);
            config.AirJumps = Jump.Unlimited;
            config.DropOnRelease = true;
            using var jump = new Jump(config);
            Assert.That(jump.GetConfig().DropOnRelease && !jump.GetConfig().BufferRunsInFreeze);
            var input = new JumpInput { Grounded = true, PlatformVelocity = new Vector3(1, 2, 3) };
            Assert.False(jump.Step(input, 1, out _));
            Assert.That(jump.Step(new JumpInput { Pressed = true }, 3, out var result));
            Assert.AreEqual((JumpSource.Coyote, 2L, true), (result.Source, result.LateBy, result.Held));
            Assert.AreEqual(new Vector3(1, 2, 3), result.PlatformVelocity);
            Assert.AreEqual(1, jump.GetStats().GetLate(1));
            Assert.False(jump.Peek(4, out result));
            Assert.AreEqual(JumpSource.None, result.Source);
        }

        [Test]
        public static void TextIsUtf8BothWays()
        {
            using var intents = new Intents(60);
            intents.LoadRules("\uFEFFtags = ['étourdi']\r\n[actions.'昇龍拳 🐉']\r\nblocked_by = 'étourdi'\r\n");
            int action = intents.FindAction("昇龍拳 🐉"), tag = intents.FindTag("étourdi");
            Assert.AreEqual("昇龍拳 🐉", intents.GetActionName(action));
            intents.SetTagUntil(tag, 5, 0);
            intents.Request(action, new Payload { Target = 7 }, 0);
            Assert.That(intents.HasTag(tag) && !intents.TryConsume(action, 0, out _));
            Assert.That(intents.Explain(action, out var why));
            StringAssert.Contains("\"étourdi\"", intents.Describe(why));
            Assert.That(intents.TryConsume(action, 5, out var intent) && intent.Payload.Target == 7);
            Assert.Catch(() => intents.FindAction("half a dragon \uD83D"));
        }

        [Test]
        public static void TheGameCanTryARequestAndPutItBack()
        {
            using var intents = new Intents(60);
            intents.Define(3);
            intents.Request(3, 0);
            ulong id = intents.ReadyFor(Intents.AnyAction, 0, stackalloc Intent[4])[0].Id;
            Assert.That(intents.Begin(id, 0, out _) && intents.Abort(id) && !intents.Commit(id));
            Assert.That(intents.TryConsumeNext(1, out var intent) && intent.Action == 3);
        }

        [Test]
        public static void AHoldIsMeasuredOnThePlayersTime()
        {
            using var intents = new Intents(60);
            intents.Bind(0, "[#0]");
            intents.Feed(new InputSample { PlayerTime = 0 }, 0);
            intents.Feed(new InputSample { Down = 1, PlayerTime = 1 }, 1);
            intents.Feed(new InputSample { Down = 1, PlayerTime = 60 }, 2);
            Assert.That(intents.TryConsume(0, 2, out _));
            Assert.Null(default(InputSample).PlayerTime);
        }

        [Test]
        public static void AHistorySaysWhatItHasLost()
        {
            using var history = new History();
            history.AddInputs(new[] { new InputRecord { Frame = 5, Action = 2, State = InputState.Pressed, Value = new(1, 2, 3, 4) } });
            history.ClearUntil(3);
            using var copy = new History();
            copy.Load(history.Save());
            Assert.That(copy.Replay(2).IsLost() && !copy.Replay(5).IsLost());
            Assert.AreEqual(4, copy.Replay(6).GetState(2).Value[3]);
            Assert.AreEqual(InputState.Pressed, copy.Replay(5).GetInputs(new InputRecord[2])[0].State);
        }

        [Test]
        public static void AMistakeHasItsCause()
        {
            using var intents = new Intents(60);
            intents.Define(0);
            intents.TryConsumeNext(9, out _);
            Refused(Status.TimeReversed, "now is earlier", () => intents.TryConsumeNext(8, out _));
            Refused(Status.Argument, "line 2, column 12", () => intents.LoadRules("[actions.a]\nwindow = '0,5s'"));
            Refused(Status.Argument, "at offset 6", () => intents.Bind(0, "236#0+"));
            Refused(Status.Argument, "HistoryConfig.Defaults", () => _ = new History(new HistoryConfig { Capacity = 9 }));
            Refused(Status.Argument, "units_per_second", () => _ = new Jump(0));
            Refused(Status.Limit, "action", () => intents.Request(-2, 9));
            Refused(Status.Limit, "not 64", () => intents.SetTag(64, true, 9));
            Refused(Status.Limit, "", () => intents.StartCapture(-1));
            Refused(Status.Null, "name", () => intents.FindAction(null!));
            Refused(Status.TooSmall, $"is 0, and the answer needs {intents.Save().Length}", () => intents.Save(default));
            Refused(Status.Malformed, "", () => intents.Load(new byte[9]));
            Assert.Throws<ArgumentOutOfRangeException>(() => intents.GetStats().GetEarly(Stats.HistogramBuckets));
            Assert.Throws<InvalidOperationException>(() => intents.FeedFrame(default, false, 9));
            Assert.False(intents.TryBind(0, "236#0+", out var error));
            Assert.That(error.Offset == 6 && error.Message.Contains("a button must come here"));
        }

        [Test]
        public static void ABadDatagramIsAResult()
        {
            using var gate = new Gate(30);
            using var client = new Client(60);
            Assert.AreEqual(Status.Malformed, gate.Receive(Encoding.ASCII.GetBytes("GET / HTTP/1.1")));
            Assert.AreEqual(Status.Limit, gate.Receive(new byte[100_000]));
            Assert.AreEqual(Status.Malformed, client.Receive(default, TimeSpan.Zero));
            gate.Advance();
            Assert.AreEqual(Status.Mismatch, client.Receive(gate.EncodeUpdate(default, new byte[512]), TimeSpan.Zero));
            StringAssert.Contains("30", Library.LastError());
        }

        private static void Refused(Status status, string part, TestDelegate call)
        {
            var refusal = Assert.Throws<ForgiveException>(call);
            Assert.AreEqual(status, refusal.Status, refusal.Message);
            StringAssert.Contains(part, refusal.Message);
        }
    }
}
