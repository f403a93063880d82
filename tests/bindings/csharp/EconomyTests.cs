using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Goap.Tests
{
public class EconomyTests : Fixture
{
    const string Mills = @"
facts:
  cash: {start: 0.0, rate: 1 + 3 * mills, cap: 1000}
  mills: 0
  at: {one_of: [home, bank]}
derived: {next: mills + 1, price: 'pow(10, mills)', busy: mills > 0, place: at, share: 1 / mills}
actions:
  build: {needs: [cash >= 10], effects: [cash -= 10, mills += 1]}
";
    const string Pair = "goals: {pair: {wants: [mills >= 2], once: true}}\n";

    Agent agent;
    Id cash, mills, build;

    void Start(string more = "")
    {
        domain = Domain.Parse(goap, Mills + more);
        agent = crowd.Add(new AgentType(domain));
        cash = domain.Fact("cash");
        mills = domain.Fact("mills");
        build = domain.Action("build");
    }

    [Test]
    public void GoalsMinimizeTimeOrMaximize()
    {
        Start("timers: {gift: {every: 2, when: [at == home], effects: [at = bank]}}");
        agent.Order(new Goal { Wants = { "at == bank" }, MinimizeTime = true, Priority = 1 });
        agent.Order(new Goal { Maximize = "min(mills, 5)" });
        crowd.CatchUp(1);
        var steps = new List<Step>();
        agent.GetPlan(steps);
        Assert.IsTrue(steps.Single().IsWait);
        crowd.CatchUp(60);
        Assert.AreEqual(5, agent.Get(domain.Derived<long>("next")) - 1);
    }

    [Test]
    public void DerivedValuesAreReadAsTheirTypes()
    {
        Start();
        Assert.AreEqual(new[] { "next", "price", "busy", "place", "share" },
            domain.All(IdKind.Derived).Select(domain.NameOf));
        Assert.AreEqual(ValueKind.Real, domain.KindOf(domain.Derived("price")));
        Assert.AreEqual(false, agent.Get(domain.Derived<bool>("busy")));
        Assert.AreEqual("home", agent.Get(domain.Derived<string>("place")));
        Assert.IsNull(agent.Get(domain.Derived<BigNumber>("share")));
        agent.Set(mills, 500);
        Assert.AreEqual(true, agent.Get(domain.Derived<bool>("busy")));
        Assert.AreEqual(501, agent.Get(domain.Derived<long>("next")));
        Assert.AreEqual(501.0, agent.Get(domain.Derived<double>("next")));
        Assert.IsNull(agent.Get(domain.Derived<double>("price")));
        Assert.AreEqual(BigNumber.Parse("1e500"), agent.Get(domain.Derived<BigNumber>("price")));
        Assert.AreEqual("1e500", agent[domain.Derived("price")].ToString());
    }

    [Test]
    public void ADerivedValueIsRefusedUnderAnotherNameOrType()
    {
        Start();
        StringAssert.Contains("did you mean \"price\"?",
            AssertRefused(Status.NotFound, () => domain.Derived<double>("prize")));
        Assert.AreEqual("The derived value \"price\" is Real, and cannot be had as Int64.",
            Assert.Throws<InvalidCastException>(() => domain.Derived<long>("price")).Message);
        Assert.Throws<InvalidCastException>(() => domain.Derived<BigNumber>("busy"));
        AssertRefused(Status.BadArgument, () => agent.Get(default(Derived<double>)));
        AssertRefused(Status.BadHandle, () => default(Agent).Get(domain.Derived<long>("next")));
    }

    sealed class Gamble : GoapAction
    {
        readonly Id mills;
        readonly Derived<long> next;

        public Gamble(Domain domain) : base("build")
        {
            mills = domain.Fact("mills");
            next = domain.Derived<long>("next");
        }

        protected override bool OnOutcome(Context context)
        {
            context[mills] = 10;
            context[mills] = 2 * context.Get(next).Value;
            return true;
        }
    }

    [Test]
    public void ACallbackReadsADerivedValue()
    {
        Start();
        agent = new Crowd(goap).Add(TypeWith(new Gamble(domain)));
        agent.Set(cash, 10);
        agent.Tap(build);
        Assert.AreEqual(22, (long)agent[mills]);
    }

    [Test]
    public void AScreenQuotesTapsAndForecasts()
    {
        Start();
        Play(4);
        Assert.AreEqual(6, agent.TimeUntil(build));
        Assert.AreEqual(96, agent.TimeUntil("cash >= 100, not busy"));
        Assert.IsNull(agent.TimeUntil("cash > 1000"));
        agent.Set(cash, 75);
        var quote = new Quote();
        Assert.AreEqual(3, agent.QuoteTaps(build, quote, 3).Times);
        Assert.AreEqual(7, agent.QuoteTaps(build, quote).Times);
        Assert.AreEqual(cash, quote.Prices.Single().Fact);
        Assert.AreEqual((BigNumber)70, quote.Total(cash));
        Assert.AreEqual((BigNumber)0, quote.Total(mills));
        Assert.AreEqual(7, agent.Tap(build, Agent.AllAffordable));
        Assert.AreEqual(7, Drain(EventKind.Tapped).Sum(tap => tap.Times));
        Assert.AreEqual(0, agent.Tap(build, 2));

        AssertRefused(Status.BadArgument, () => agent.Tap(build, -1));
        AssertRefused(Status.BadArgument, () => agent.QuoteTaps(cash, quote));
        AssertRefused(Status.BadArgument, () => agent.TimeUntil(null));
        AssertRefused(Status.BadContent, () => agent.TimeUntil("cash"));
        Assert.Throws<ArgumentNullException>(() => agent.QuoteTaps(build, null));
    }

    [Test]
    public void AQuoteHasAnyNumberOfPrices()
    {
        var builder = new DomainBuilder(goap);
        var craft = new GoapAction("craft");
        for (int i = 1; i <= 20; ++i)
        {
            builder.AddWhole("part" + i, start: 60);
            craft.Effects.Add($"part{i} -= {i}");
        }
        builder.AddAction(craft);
        domain = builder.Build();
        Quote quote =
            crowd.Add(new AgentType(domain)).QuoteTaps(domain.Action("craft"), new Quote());
        Assert.AreEqual(Enumerable.Range(1, 20).Select(i => 3.0 * i),
            quote.Prices.Select(price => price.Total.ToDouble()));
    }

    [Test]
    public void AScreensFrameMakesNoGarbage()
    {
        Start();
        agent.Set(cash, 75);
        Derived<BigNumber> price = domain.Derived<BigNumber>("price");
        var quote = new Quote();
        BigNumber sum = 0;
        Action draw = () =>
        {
            BigNumber total = agent.QuoteTaps(build, quote).Total(cash) + agent.Get(price).Value;
            if (total > 1)
                sum += total.Pow(2) - (BigNumber)agent[cash] + agent.TimeUntil(build).Value;
        };
        draw();
        long before = GC.GetAllocatedBytesForCurrentThread();
        draw();
        Assert.AreEqual(0, GC.GetAllocatedBytesForCurrentThread() - before);
        Assert.AreEqual(2 * (71 * 71 - 75), sum.ToDouble());
    }

    [Test]
    public void APlanHasWaits()
    {
        Start(Pair);
        var plan = new Plan();
        new Planner(domain).Find(new Request { Goal = domain.Goal("pair") }, plan);
        Assert.AreEqual("wait 10 s, build, wait 2.5 s, build", plan.ToString(domain));
        Play(4);
        var steps = new List<Step>();
        agent.GetPlan(steps);
        Assert.AreEqual(new[] { true, false, true, false }, steps.Select(step => step.IsWait));
        Assert.AreEqual(new[] { 10, 0, 2.5, 0 }, steps.Select(step => step.Wait));
        Assert.IsFalse(steps[0].Deliberate);
        Assert.AreEqual(0.4, agent.Info.StepProgress);
    }

    [Test]
    public void ALongPlanHasALoop()
    {
        domain = Domain.Parse(goap, @"
facts: {wood: {max: 3}, gold: 0}
actions:
  chop: {effects: [wood += 1]}
  sell: {needs: [wood == 3], effects: [wood = 0, gold += 1]}
goals: {rich: {wants: [gold >= 1000000]}}");
        var plan = new Plan();
        new Planner(domain).Find(
            new Request { Goal = domain.Goal("rich"), Mode = Mode.Fast }, plan);
        Assert.AreEqual("(chop x3, sell) x1000000", plan.ToString(domain));
        Assert.IsTrue(plan.Steps[0].IsLoop);
        Assert.IsFalse(plan.Steps[0].IsWait);
        Assert.AreEqual(Id.None, plan.Steps[0].Action);
    }

    [Test]
    public void ASummaryHasMilestonesAndTheTimePastTheLimit()
    {
        Start(Pair + "away: {limit: 100}");
        Id pair = domain.Goal("pair");
        Assert.IsFalse(agent.Reached(pair));
        Summary away = crowd.CatchUp(3600);
        Assert.AreEqual(100, away.Elapsed);
        Assert.AreEqual(3500, away.Forfeited);
        Assert.AreEqual(pair, away.Reached.Single().Goal);
        Assert.AreEqual("build x2\npair was reached\n", away.ToString());
        Assert.IsTrue(agent.Reached(pair));
    }

    [Test]
    public void ABuilderDeclaresAWholeEconomy()
    {
        BigNumber huge = BigNumber.Parse("1e400");
        var builder = new DomainBuilder(goap);
        builder.AddBig("fame", start: huge, max: huge * 100, rate: huge, cap: huge * 8);
        builder.AddReal("cash", rate: "income", cap: 500);
        builder.AddWhole("gems", cap: 3);
        builder.AddWhole("jars");
        builder.AddFlag("away");
        builder.AddDerived("income", "if(away, 0.5, 1)");
        builder.AddAction(new GoapAction("dig") {
            Outcomes =
                {
                    new Outcome { Effects = { "gems += random(5, 9)" } },
                    new Outcome { Chance = 0, Effects = { "jars += 1000" } },
                },
        });
        builder.AddAction(new GoapAction("prestige") { Resets = true, Keep = { "gems" } });
        builder.AddTimer("deliver", "40 / (1 + gems)", "jars += 1");
        builder.AddGoal(new Goal("shine") { Wants = { "gems >= 3" }, Once = true });
        builder.SetAway(flag: "away", limit: 100);
        domain = builder.Build();
        agent = crowd.Add(new AgentType(domain));
        Func<string> facts = () =>
            string.Join(" ", domain.All(IdKind.Fact).Select(fact => agent[fact]));

        agent.Tap(domain.Action("dig"));
        crowd.CatchUp(3600);
        Assert.AreEqual("8e400 50 3 10 true", facts());
        Assert.IsTrue(agent.Reached(domain.Goal("shine")));
        crowd.Advance(0);
        agent.Tap(domain.Action("prestige"));
        Assert.AreEqual("1e400 0 3 0 false", facts());
        AssertRefused(Status.Refused, () => agent.Set(domain.Fact("fame"), huge * 101));

        builder.AddBig("debt", start: double.PositiveInfinity);
        StringAssert.Contains(
            "the fact \"debt\"", AssertRefused(Status.BadContent, () => builder.Build()));
        Assert.Throws<ArgumentNullException>(
            () => builder.AddAction(new GoapAction("a") { Outcomes = { null } }));
    }
}
}
