using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Goap.Tests
{
// Time away pays what live play would, and comes before whatever the game does next.
public class OfflineTests : Fixture
{
    const Entity Worker = (Entity)1;
    readonly List<string> warnings = new List<string>();

    [SetUp]
    public void Listen()
    {
        warnings.Clear();
        goap.Warn = warnings.Add;
    }

    // Its agents always want more wood.
    AgentType Build(GoapAction action, World world = null)
    {
        var builder = new DomainBuilder(goap);
        builder.AddWhole("wood");
        action.Effects.Add("wood += 1");
        builder.AddAction(action);
        builder.AddGoal(new Goal("more") { Wants = { "wood > old(wood)" } });
        domain = builder.Build();
        return new AgentType(domain, new AgentTypeOptions { World = world });
    }

    class Locked : GoapAction
    {
        public Locked() : base("chop") => Duration = 1;
        protected override Check OnCheck(Context context) => Check.Unavailable;
    }

    [TestCase(false, 0)]
    [TestCase(true, 3600)]
    public void ACheckCountsUnlessTheActionRefills(bool refills, long wood)
    {
        Agent agent = crowd.Add(Build(new Locked { Refills = refills }));
        crowd.CatchUp(3600);
        Assert.AreEqual(wood, Wood(agent));
    }

    class Paid : GoapAction
    {
        public Sense Pay;
        public Paid() : base("chop") => Duration = 1;

        protected override bool OnOutcome(Context context)
        {
            Pay(context);
            return true;
        }
    }

    [Test]
    public void AnOutcomeGetsItsTarget()
    {
        var world = new World(goap, new WorldOptions { Tags = { "tree" } });
        world.Add(new Body { Entity = Worker });
        world.Add(new Body { Entity = (Entity)2, Tags = 1, Position = new Vec3(5, 0, 0) });
        world.Add(new Body { Entity = (Entity)3, Tags = 1, Position = new Vec3(10, 0, 0) });
        Sense fell = context =>
        {
            world.Remove((Entity)context.Target);
            context.Agent.Add(domain.Fact("wood"), 1);
        };
        crowd = new Crowd(goap, new CrowdOptions { World = world });
        Agent agent = crowd.Add(Build(new Paid { Tags = { "tree" }, Pay = fell }, world), Worker);
        crowd.CatchUp(3600);
        Assert.AreEqual(2, Wood(agent));
        Assert.AreEqual(9, world.GetPosition(Worker).X, 1e-4);
    }

    [Test]
    public void AnActionWithoutADurationPaysNothingAndTheProblemsSayWhy()
    {
        Agent agent = crowd.Add(Build(new Chop()));
        StringAssert.Contains("\"chop\" has no duration", warnings.Single());
        Summary summary = crowd.CatchUp(3600);
        Assert.AreEqual(0, Wood(agent));
        Assert.AreEqual(
            "chop was left out: it has no duration to take offline", summary.Problems.Single());
        StringAssert.Contains("chop was left out", summary.ToString());
    }

    [Test]
    public void AnOfflineBehaviorPerformsTheStep()
    {
        domain = Domain.Parse(goap, Woodcutter + "trees: {slowly: {root: {wait: 60}}}");
        Agent agent = crowd.Add(TypeWith(new Chop { OfflineBehavior = "slowly" }));
        crowd.CatchUp(300);
        Assert.AreEqual(5, Wood(agent));
    }

    [Test]
    public void ASummaryCountsSkippedFirings()
    {
        domain = Domain.Parse(goap, @"
facts: {gold: {start: 0, max: 10}}
timers: {wage: {every: 1, effects: [gold += 1]}}");
        crowd.Add(new AgentType(domain));
        Id wage = domain.Timer("wage");
        domain.Dispose();
        SkippedTimer skipped = crowd.CatchUp(3600).Skipped.Single();
        Assert.AreEqual(wage, skipped.Timer);
        Assert.AreEqual(3590, skipped.Firings);
    }

    [Test]
    public void ALoopOnlyWarns()
    {
        crowd.Add(Build(new GoapAction("chop")));
        Summary summary = crowd.CatchUp(1);
        Assert.AreEqual(1, summary.Elapsed);
        StringAssert.Contains("loop", warnings.Single());
        Assert.AreEqual("chop is in a loop that takes no time", summary.Problems.Single());
    }

    [Test]
    public void AMissingBodyWarnsOfflineAndThrowsInAFrame()
    {
        AgentType type = TypeWith(new GoapAction("chop") { Range = 1 });
        Func<Crowd> populate = () =>
        {
            var made = new Crowd(goap);
            made.Add(type).SetCheck(domain.Action("chop"), Check.At(new Vec3(5, 0, 0)));
            return made;
        };
        Assert.AreEqual(60, populate().CatchUp(60).Elapsed);
        StringAssert.Contains("no body", warnings.Single());
        AssertRefused(Status.NoBody, () => populate().Advance(1));
    }

    [Test]
    public void AnOrderBetweenSlicesTakesEffectAfterTheTimeThatIsOwed()
    {
        Agent agent = crowd.Add(Build(new Paid { Pay = c => c.Agent.Add(domain.Fact("wood"), 1) }));
        Assert.IsFalse(crowd.CatchUp(200, budget: 10).Finished);
        Assert.Less(agent.Info.Time, 200);
        agent.Order(new Goal { Wants = { "wood >= old(wood) + 5" }, Priority = 9 });
        Summary summary = crowd.CatchUp(0, budget: 10);
        Assert.IsTrue(summary.Finished);
        Assert.AreEqual(200, summary.Tallies.Single().Completed);
        Play(1);
        Assert.IsTrue(agent.Info.Goal.IsOrder);
    }

    [Test]
    public void AgentsOfOneCrowdDrawDifferentLoot()
    {
        AgentType type =
            Build(new Paid { Pay = c => c[domain.Fact("wood")] = c.Random(1, 1L << 40) });
        Agent[] agents = new[] { Entity.None, Entity.None, Worker, (Entity)2 }
                             .Select(entity => crowd.Add(type, entity))
                             .ToArray();
        crowd.CatchUp(1);
        CollectionAssert.AllItemsAreUnique(agents.Select(Wood).ToList());
    }
}
}
