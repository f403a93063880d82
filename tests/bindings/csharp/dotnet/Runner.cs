// Debian's NUnit has assertions that work on .NET, but its runner needs Mono's remoting.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using NUnit.Framework;

namespace Goap.Tests
{
static class Runner
{
    static int Main()
    {
        int run = 0, failed = 0;
        foreach (Type fixture in typeof(Runner).Assembly.GetTypes().Where(type => !type.IsAbstract))
        {
            foreach (MethodInfo test in fixture.GetMethods())
            {
                foreach (TestCaseAttribute each in CasesOf(test))
                {
                    ++run;
                    try
                    {
                        Run(fixture, test, each);
                    }
                    catch (Exception failure)
                    {
                        ++failed;
                        string arguments = string.Join(", ", each.Arguments);
                        Console.WriteLine($"{fixture.Name}.{test.Name}({arguments}): {failure}\n");
                    }
                }
            }
        }
        Console.WriteLine($"Tests run: {run}, failed: {failed}, on .NET {Environment.Version}");
        return run > 0 && failed == 0 ? 0 : 1;
    }

    static IEnumerable<TestCaseAttribute> CasesOf(MethodInfo test)
    {
        if (!test.IsDefined(typeof(TestAttribute)))
            return test.GetCustomAttributes<TestCaseAttribute>();
        IEnumerable<object[]> rows = new[] { new object[0] };
        foreach (ParameterInfo parameter in test.GetParameters())
        {
            IEnumerable<object> values =
                parameter.GetCustomAttribute<ValuesAttribute>().GetData(parameter).Cast<object>();
            rows = rows.SelectMany(row => values.Select(value => row.Append(value).ToArray()));
        }
        return rows.Select(row => new TestCaseAttribute(row));
    }

    static void Run(Type fixture, MethodInfo test, TestCaseAttribute each)
    {
        object self = Activator.CreateInstance(fixture);
        object Call(MethodInfo method, object[] arguments = null)
        {
            return method.Invoke(self, BindingFlags.DoNotWrapExceptions, null, arguments, null);
        }
        IEnumerable<MethodInfo> Marked(Type attribute)
        {
            return fixture.GetMethods()
                .Where(method => method.IsDefined(attribute))
                .OrderBy(method => Depth(method.DeclaringType));
        }

        try
        {
            foreach (MethodInfo setUp in Marked(typeof(SetUpAttribute))) Call(setUp);
            object result = Call(test, each.Arguments);
            if (each.HasExpectedResult) Assert.AreEqual(each.Result, result);
        }
        finally
        {
            foreach (MethodInfo tearDown in Marked(typeof(TearDownAttribute)).Reverse())
                Call(tearDown);
        }
    }

    static int Depth(Type type) => type == null ? 0 : 1 + Depth(type.BaseType);
}
}
