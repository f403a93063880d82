using System.Collections.Generic;
using System.Globalization;
using System.Threading;
using NUnit.Framework;

namespace Goap.Tests
{
public class CultureTests : Fixture
{
    // All the text that a short game gives, from numbers with points, signs and exponents, and from
    // names with the letter that Turkish has two of.
    List<string> Transcript(CultureInfo culture)
    {
        CultureInfo usual = Thread.CurrentThread.CurrentCulture;
        Thread.CurrentThread.CurrentCulture = culture;
        try
        {
            var builder = new DomainBuilder(goap);
            builder.AddReal("ILLNESS", start: 1234.5, min: -0.25);
            builder.AddWhole("iron", start: -1000, min: -5000);
            builder.AddVariable("aim", new Vec3(-1.5f, 2, 1e-7f));
            builder.AddAction(
                new GoapAction("Idle") { Cost = 1e-5, Duration = 0.5, Effects = { "iron += 1" } });
            builder.AddGoal(new Goal("INCOME") { Wants = { "iron >= 2000" }, Priority = -1e20 });
            builder.AddTimer("illness", every: 1.5, effects: "ILLNESS -= 0.5");
            domain = builder.Build();
            crowd = new Crowd(goap);
            Agent agent = crowd.Add(new AgentType(domain));
            Play(1, elapsed: 1.75);
            var plan = new Plan();
            new Planner(domain).Find(new Request { Goal = domain.Goal("INCOME") }, plan);
            var lines = new List<string> {
                plan.ToString(domain),
                crowd.CatchUp(1000.5).ToString(),
                crowd.Save(),
                agent[domain.Fact("ILLNESS")].ToString(),
                agent.Evaluate("0 - iron").ToString(),
                agent[domain.Variable("aim")].ToString(),
                domain.Fact("iron").ToString(),
                AssertRefused(Status.Refused, () => agent.Set(domain.Fact("ILLNESS"), -1.5)),
                Assert.Catch(() => crowd.Report(new Report[0], -1)).Message,
            };
            lines.AddRange(Drain(EventKind.PlanMade).ConvertAll(made => made.ToString(domain)));
            return lines;
        }
        finally
        {
            Thread.CurrentThread.CurrentCulture = usual;
        }
    }

    [Test]
    public void NumbersAreTheSameTextOnEveryRuntime()
    {
        double negativeZero = System.BitConverter.Int64BitsToDouble(long.MinValue);
        Assert.AreEqual("0.33333333333333331", ((Value)(1.0 / 3)).ToString());
        Assert.AreEqual("1.7976931348623157E+308", ((Value) double.MaxValue).ToString());
        Assert.AreEqual("1234567890123456", ((Expr)1234567890123456.0).ToString());
        Assert.AreEqual("0", ((Expr)negativeZero).ToString());
        Assert.AreEqual(
            "(0.3333333, 0, 0.1)", new Vec3(1f / 3, (float)negativeZero, 0.1f).ToString());
    }

    [TestCase("de-DE")]
    [TestCase("tr-TR")]
    public void NothingDependsOnIt(string name)
    {
        var culture = new CultureInfo(name, useUserOverride: false);
        Assert.AreEqual("1,5", 1.5.ToString(culture));
        // As Swedish has it in some runtimes.
        culture.NumberFormat.NegativeSign = "\u2212";
        List<string> expected = Transcript(CultureInfo.InvariantCulture);
        Assert.AreEqual(new[] { "Idle x3000", "Idle x2001\n" }, expected.GetRange(0, 2));
        Assert.AreEqual(expected, Transcript(culture));
    }
}
}
