using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Forgive;
using NUnit.Framework;

namespace Tests
{
    internal static class Lifetimes
    {
        private static NativeObject[]? kept;

        [Test]
        public static void EveryMethodThrowsAfterTwoDisposals()
        {
            using var playtest = new Playtest();
            using var history = new History();
            int calls = 0;
            foreach (NativeObject disposed in OneOfEach())
            {
                disposed.Dispose();
                // The next of its kind takes its slot, and must outlive the second disposal.
                NativeObject[] others = OneOfEach();
                disposed.Dispose();
                const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;
                foreach (MethodInfo method in disposed.GetType().GetMethods(Own))
                {
                    if (method.Name != "Inputs" && method.ToString() != "Forgive.FrameInputs Replay(UInt32)")
                    {
                        var call = Bind(disposed, method, "text", playtest, history.Replay(0));
                        Assert.Throws<ObjectDisposedException>(call, $"{disposed}.{method}");
                        calls++;
                    }
                }
                Assert.That(others.All(other => Destroy(other.GetType().Name, other.Handle)));
            }
            Assert.Greater(calls, 200);
        }

        [Test]
        public static void ADisposedObjectIsNotLeftOutOfAPlayer()
        {
            var jump = new Jump(60);
            jump.Dispose();
            Assert.Throws<ObjectDisposedException>(() => Library.SavePlayer(default, jump, null));
        }

        [Test]
        public static void FinalizersFreeObjectsWhileOtherThreadsPlay()
        {
            var config = JumpConfig.Defaults(60);
            config.Flags = ConfigOptions.NoLock;
            // Nothing but the call itself keeps each jump alive.
            Task play = Task.Run(() => Parallel.For(0, 20_000, tick => new Jump(config).Request(tick)));
            var handles = new List<(string, ulong)>();
            // Mono scans stacks conservatively, so the objects are made on a thread that ends.
            var maker = new Thread(() => handles.AddRange(OneOfEach().Select(it => (it.GetType().Name, it.Handle))));
            maker.Start();
            maker.Join();
            do
            {
                Collect();
            }
            while (!play.Wait(1));
            Collect();
            Assert.AreEqual(8, handles.Count(it => !Destroy(it.Item1, it.Item2)));
        }

#if !NET
        [Test]
        public static void UnloadingADomainFreesItsObjects()
        {
            for (int reload = 0; reload < 5; reload++)
            {
                var domain = AppDomain.CreateDomain("scripts");
                domain.ExecuteAssembly(typeof(Lifetimes).Assembly.Location, "--domain".Split());
                var handles = (ulong[])domain.GetData("handles");
                Assert.That(Destroy("Jump", handles[0]), "a live object has been freed");
                AppDomain.Unload(domain);
                Assert.AreEqual(8, OneOfEach().Where((it, place) => !Destroy(it.GetType().Name, handles[place])).Count());
            }
        }
#endif

        public static void FillThisDomain()
        {
            kept = OneOfEach();
            ((Intents)kept[1]).JoinPlaytest((Playtest)kept[7], "hero");
            AppDomain.CurrentDomain.SetData("handles", kept.Select(it => it.Handle).ToArray());
        }

        public static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }

        private static NativeObject[] OneOfEach() => new NativeObject[]
        {
            new Jump(60), new Intents(60), new Coyote(60), new History(), new Predictions(), new Gate(60), new Client(60), new Playtest(),
        };

        // Whether the library still had the object.
        private static bool Destroy(string kind, ulong handle)
        {
            var import = AgainstC.Imports.Single(it => it.Name.Equals($"fgv_{kind}_destroy", StringComparison.OrdinalIgnoreCase));
            return import.Invoke(null, new object[] { handle }) is Status.Ok;
        }

        // A call with the `given` arguments, default configs and zeros. Reflection cannot pass a span.
        private static TestDelegate Bind(object target, MethodInfo method, params object[] given)
        {
            var variables = new List<ParameterExpression>();
            var arguments = method.GetParameters().Select(parameter =>
            {
                Type type = parameter.ParameterType.IsByRef ? parameter.ParameterType.GetElementType()! : parameter.ParameterType;
                if (type.GetMethod("Defaults") is MethodInfo defaults)
                {
                    var rate = defaults.GetParameters().Select(it => Expression.Convert(Expression.Constant(60), it.ParameterType));
                    return (Expression)Expression.Call(defaults, rate);
                }
                variables.Add(Expression.Variable(type));
                return given.FirstOrDefault(type.IsInstanceOfType) is object value ? Expression.Constant(value) : variables.Last();
            }).ToList();
            var call = Expression.Call(Expression.Constant(target), method, arguments);
            return Expression.Lambda<TestDelegate>(Expression.Block(typeof(void), variables, call)).Compile();
        }
    }
}
