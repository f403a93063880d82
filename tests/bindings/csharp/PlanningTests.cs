using System;
using System.Linq;
using NUnit.Framework;

namespace Goap.Tests
{
public class PlanningTests : Fixture
{
    readonly Plan plan = new Plan();

    [Test]
    public void FindsTheCheapestPlanFromAnyStart()
    {
        var planner = new Planner(domain);
        var request = new Request { Goal = domain.Goal("earn") };
        Assert.AreEqual(PlanStatus.Found, planner.Find(request, plan));
        Assert.AreEqual("chop x10, sell", plan.ToString(domain));
        Assert.IsTrue(plan.Optimal);

        request.Set(domain.Fact("wood"), 2).Set(domain.Fact("wood"), 9);
        planner.Find(request.SetExtraCost(domain.Action("sell"), 0.5), plan);
        Assert.AreEqual("chop, sell", plan.ToString(domain));
        Assert.AreEqual(2.5, plan.Cost);

        request.Disable(domain.Action("sell"));
        Assert.AreEqual(PlanStatus.Unreachable, planner.Find(request, plan));
        Assert.IsEmpty(plan.Steps);
        StringAssert.Contains("sell", domain.Explain(request));
    }

    [Test]
    public void ASlicedSearchGivesTheSamePlan()
    {
        var planner = new Planner(domain);
        var request = new Request { Wants = { "gold >= 50", "wood >= 1" } };
        planner.Find(request, plan);
        string whole = plan.ToString(domain);
        Assert.AreEqual(PlanStatus.Searching, planner.Find(request, plan, slice: 1));
        while (planner.Resume(plan, slice: 1) == PlanStatus.Searching) { }
        Assert.AreEqual(whole, plan.ToString(domain));
    }

    [Test]
    public void AStoppedSearchSaysHowGoodItsPlanIs()
    {
        Domain mine = Domain.Parse(goap, @"
facts: {gold: 0, picks: 1}
actions:
  dig: {effects: [gold += picks]}
  buy: {needs: [gold >= 10 * picks], effects: [gold -= 10 * picks, picks += 1]}
goals: {rich: {wants: [gold >= 100000]}}");
        var planner = new Planner(mine);
        planner.Find(new Request { Goal = mine.Goal("rich") }, plan, slice: 1);
        while (plan.Steps.Count == 0) planner.Resume(plan, slice: 1);
        Assert.AreEqual(PlanStatus.Found, planner.Stop(plan));
        Assert.IsFalse(plan.Optimal);
        Assert.Less(plan.LowerBound, plan.Cost);
    }

    [Test]
    public void PreparesInSlicesAndLoadsSavedTables()
    {
        Domain later = Domain.Parse(goap, Woodcutter, new DomainOptions { PrepareLater = true });
        Assert.Less(later.Prepare(effort: 1), 1);
        while (later.Prepare(effort: 1) < 1) { }
        byte[] tables = later.SaveTables();
        Assert.AreEqual(domain.SaveTables(), tables);

        var options = new DomainOptions { PrepareLater = true, Tables = tables };
        Assert.AreEqual(1, Domain.Parse(goap, Woodcutter, options).Prepare(effort: 1));
        Domain changed =
            Domain.Parse(goap, Woodcutter.Replace("[wood >= 10]", "[wood >= 11]"), options);
        StringAssert.Contains("stale", changed.GetWarnings().Last());
    }

    [Test]
    public void BuildsADomainWithNamesOfAnyScript()
    {
        var builder = new DomainBuilder(goap);
        builder.AddChoice("at", new[] { "home", "café" });
        builder.AddReal("thirst", start: 0.75, max: 1, clamp: true);
        builder.AddAction(new GoapAction("걷기") { Cost = 1.5, Effects = { "at = café" } });
        builder.AddAction(new GoapAction("drink") {
            Cost = "max(thirst, 0.25)",
            Needs = { "at == café" },
            Effects = { "thirst -= 2" },
        });
        builder.AddGoal(new Goal("rest") { Wants = { "thirst <= 0" } });

        Domain built = builder.Build();
        new Planner(built).Find(new Request { Goal = built.Goal("rest") }, plan);
        Assert.AreEqual("걷기, drink", plan.ToString(built));
        Assert.AreEqual(2.25, plan.Cost);
        Assert.AreEqual(new[] { "home", "café" }, built.OptionsOf(built.Fact("at")));
        Assert.AreEqual(new[] { "at", "thirst" }, built.All(IdKind.Fact).Select(built.NameOf));
    }

    [Test]
    public void ErrorsNameThePlaceAndTheCause()
    {
        string text = Woodcutter.Replace("[wood >= 10]", "[wod >= 10]");
        string message =
            AssertRefused(Status.BadContent, () => Domain.Parse(goap, text, name: "cutter.yaml"));
        StringAssert.StartsWith("cutter.yaml:5:", message);
        StringAssert.Contains("did you mean \"wood\"", message);
        AssertRefused(Status.NotFound, () => domain.Fact("stone"));
        AssertRefused(Status.NotFound, () => Domain.Load(goap, "no such file.yaml"));
        Assert.Throws<ArgumentException>(() => Domain.Parse(goap, Woodcutter + "\0timers: 1"));
    }

    [Test]
    public void EveryKindOfValueComesBackAsItWentIn()
    {
        Value[] values = {
            true,
            long.MinValue,
            0.1,
            "naïve",
            new Vec3(1, 2, 3),
            (Entity)ulong.MaxValue,
            new[] { true, false },
            new[] { 1L, -2 },
            new[] { 0.5 },
            new[] { "a", "" },
            new[] { new Vec3(1, 2, 3), new Vec3(4, 5, 6) },
            new[] { (Entity)7 },
        };
        var builder = new DomainBuilder(goap);
        builder.AddFlag("done");
        for (int i = 0; i < values.Length; ++i) builder.AddVariable("v" + i, values[i]);
        Domain built = builder.Build();
        Agent agent = crowd.Add(new AgentType(built));
        Value[] read = built.All(IdKind.Variable).Select(id => agent[id]).ToArray();

        Assert.AreEqual(values.Select(v => v.Kind + " " + v), read.Select(v => v.Kind + " " + v));
        Assert.AreEqual(new[] { true, false }, read[6].ToArray<bool>());
        Assert.AreEqual(new[] { 1L, -2 }, read[7].ToArray<long>());
        Assert.AreEqual(new[] { 0.5 }, read[8].ToArray<double>());
        Assert.AreEqual(new[] { "a", "" }, read[9].ToArray<string>());
        Assert.AreEqual(new Vec3(4, 5, 6), read[10].ToArray<Vec3>()[1]);
        Assert.AreEqual(new[] { (Entity)7 }, read[11].ToArray<Entity>());
        Assert.Throws<InvalidCastException>(() => Console.Write((long)read[2]));
    }
}
}
