using System;
using System.Linq;
using System.Reflection;
using NUnit.Framework;

namespace Tests
{
    // NUnit 2's own runner cannot run on .NET 8.
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            switch (arguments.FirstOrDefault())
            {
                case "--bench":
                    Benchmark.Run();
                    return 0;
                case "--domain":
                    Lifetimes.FillThisDomain();
                    return 0;
                case "--missing":
                    Console.WriteLine(Assert.Throws<DllNotFoundException>(() => _ = new Forgive.Jump(60)).Message);
                    Lifetimes.Collect();
                    return 0;
            }
            var methods = typeof(Program).Assembly.GetTypes().SelectMany(type => type.GetMethods());
            return methods.Count(method => method.IsDefined(typeof(TestAttribute)) && !Passes(method));
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                Console.WriteLine($"test {test.Name} ... ok");
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"test {test.Name} ... FAILED\n{failure.InnerException}");
                return false;
            }
        }
    }
}
