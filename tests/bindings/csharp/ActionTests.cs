using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Goap.Tests
{
public class ActionTests : Fixture
{
    [Test]
    public void AStepIsOneStartUpdatesAndOneStop()
    {
        var calls = new List<string>();
        Agent agent = crowd.Add(TypeWith(new Chop { Hook = calls.Add }));
        Play(2);
        Assert.AreEqual(1, Wood(agent));
        agent.Dispose();
        Assert.AreEqual("start, update, update, update, stop, start, update, stop Canceled",
            string.Join(", ", calls.Where(call => call != "check")));
        Assert.AreEqual("check", calls[0]);
    }

    [Test]
    public void EachAgentRemembersForItselfAndAcrossASave()
    {
        var calls = new List<string>();
        AgentType type = TypeWith(new Chop { Hook = calls.Add });
        Agent early = crowd.Add(type);
        Play(1);
        Agent late = crowd.Add(type);
        Agent restored = crowd.Add(type);
        calls.Clear();
        Assert.IsEmpty(restored.Restore(early.Save()));
        Assert.IsEmpty(calls);
        Play(1);
        Assert.AreEqual(new[] { 1, 0, 1 }, new[] { early, late, restored }.Select(Wood));
    }

    class Announced : GoapAction
    {
        public readonly List<double> Starts = new List<double>();
        public Announced() : base("chop") { }
        protected override void OnStart(Context context) => Starts.Add(context.Time);
    }

    [Test]
    public void WithoutAnUpdateAStepTakesItsDuration()
    {
        var action = new Announced();
        crowd.Add(TypeWith(action));
        Play(3, elapsed: 3);
        Assert.AreEqual(new[] { 0, 4, 8 }, action.Starts);
    }

    [Test]
    public void AStepStopsWhenItsKeepWhileFails()
    {
        var calls = new List<string>();
        var builder = new DomainBuilder(goap);
        builder.AddFlag("dry", start: true);
        builder.AddWhole("wood");
        builder.AddAction(new Chop { Duration = 3, Effects = { "wood += 1" }, KeepWhile = { "dry" },
            Hook = calls.Add });
        builder.AddGoal(new Goal("stock") { Wants = { "wood >= 1" } });
        domain = builder.Build();
        Agent agent = crowd.Add(new AgentType(domain));
        Play(1);
        agent.Set(domain.Fact("dry"), false);
        Play(5);
        Assert.Contains("stop KeepWhile", calls);
        Assert.AreEqual(0, Wood(agent));
    }

    class Choosy : GoapAction
    {
        static readonly Vec3 near = new Vec3(5, 0, 0), far = new Vec3(-9, 0, 0);
        public Choosy() : base("chop") => Range = 1;
        protected override Check OnCheck(Context context) => Check.At(
            context.Avoids(near) ? far : near);
    }

    class Walled : Mover
    {
        public override MoveStatus Step(Move move, ref Vec3 position)
        {
            if (move.Destination.X > 0) return MoveStatus.Blocked;
            position = move.Destination;
            return MoveStatus.Arrived;
        }
    }

    [Test]
    public void ACheckPassesOverATargetThatIsOutOfReach()
    {
        var world = new World(goap, new WorldOptions { Mover = new Walled() });
        world.Add(new Body { Entity = (Entity)1 });
        crowd = new Crowd(goap, new CrowdOptions { World = world });
        Agent agent = crowd.Add(TypeWith(new Choosy()), (Entity)1);
        Play(5);
        Assert.AreEqual(1, Wood(agent));
        Assert.AreEqual(-9, world.GetPosition((Entity)1).X);
    }

    class Lucky : GoapAction
    {
        public Id Wood;
        public Lucky() : base("chop") { }
        protected override bool OnOutcome(Context context) => context.Agent.Add(
            Wood, context.Random(1, 3));
    }

    [Test]
    public void LootIsTheSameOfflineAsOnline()
    {
        AgentType type = TypeWith(new Lucky { Wood = domain.Fact("wood") });
        var away = new Crowd(goap);
        Agent online = crowd.Add(type, seed: 7), offline = away.Add(type, seed: 7);
        Play(600);
        Summary summary = away.CatchUp(600, budget: 10);
        Assert.IsFalse(summary.Finished);
        while (!summary.Finished) summary = away.CatchUp(0, budget: 10);

        Id sell = domain.Action("sell");
        Assert.AreEqual(Wood(online), Wood(offline));
        Assert.AreEqual(
            (long)online[sell], summary.Tallies.Single(t => t.Action == sell).Completed);
        Assert.Greater((long)online[sell], 600 / 45);
    }

    class Greet : Behavior
    {
        readonly Parameter words;
        public Id Say;
        public Greet() : base("greet") => words = Accept("words", "hello");

        protected override Progress OnUpdate(Context context)
        {
            context.Command(Say, context[words]);
            context.Draw(new Shape { Kind = ShapeKind.Point, Label = (string)context[words] });
            return Progress.Watching();
        }
    }

    [Test]
    public void TreesRunTheGamesOwnNodes()
    {
        var greet = new Greet();
        bool friendly = false;
        var registry = new Registry(goap);
        registry.Add(greet);
        registry.Add("is_friendly", context => friendly);
        domain = Domain.Parse(goap, @"
facts: {done: false}
channels: {say: text}
trees:
  main: {root: {sequence: [is_friendly, {greet: {words: good day}}]}}
",
            new DomainOptions { Registry = registry });
        greet.Say = domain.Channel("say");
        crowd = new Crowd(goap, new CrowdOptions { Draws = true });
        crowd.Add(new AgentType(domain, new AgentTypeOptions { Root = "main" }));

        Play(1);
        Assert.IsEmpty(Drain(EventKind.Command));
        friendly = true;
        Play(1);
        Assert.AreEqual("good day", (string)Drain(EventKind.Command).Single().Payload);
        var shapes = new List<Shape>();
        crowd.GetShapes(shapes);
        Assert.AreEqual("good day", shapes.Single().Label);
    }

    [Test]
    public void TheGameTapsOrdersAndResets()
    {
        Agent agent = crowd.Add(new AgentType(domain));
        Assert.AreEqual(new[] { true, false }, domain.All(IdKind.Action).Select(agent.CanTap));
        Assert.IsTrue(agent.Tap(domain.Action("chop")));
        Assert.IsFalse(agent.Tap(domain.Action("sell")));
        Id order = agent.Order(new Goal { Wants = { "wood >= 4" }, Priority = 5 });
        Play(1);
        var steps = new List<Step>();
        agent.GetPlan(steps);
        Assert.AreEqual(3, steps.Single().Times);
        Assert.AreEqual(order, agent.Info.Goal);
        Assert.AreEqual(1, agent.Info.StepElapsed);
        StringAssert.Contains("order 1", agent.Explain());
        Assert.IsTrue(agent.CancelOrder(order));
        Assert.IsFalse(agent.CancelOrder(order));

        agent.Set(domain.Fact("gold"), 9);
        agent.Reset(domain.Fact("gold"));
        Assert.AreEqual(9, (long)agent.Evaluate("gold + wood"));
    }
}
}
