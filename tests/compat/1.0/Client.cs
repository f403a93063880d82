// A game written against the C# package of release 1.0. Never edit it: every later package must
// compile and run it as it is.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Goap;

static class Client
{
    // A round trip takes 10 seconds, and the first fare comes after 8.
    const string Ferry = @"
facts:
  coins: {start: 0, shared: true}
  waiting: {start: 0, max: 20, clamp: true, shared: true}
  aboard: false
  at: {one_of: [quay, island]}
actions:
  board: {duration: 2, needs: [at == quay, not aboard], effects: [aboard]}
  cross: {cost: 3, duration: 5, needs: [at == quay, aboard], effects: [at = island]}
  land: {duration: 1, needs: [at == island, aboard], effects: [not aboard, coins += 4]}
  return: {cost: 3, duration: 2, needs: [at == island], effects: [at = quay]}
goals:
  earn: {wants: [coins >= old(coins) + 4]}
timers:
  arrivals: {every: 30, effects: [waiting += 1], shared: true}
";
    const Entity Hand = (Entity)1, Mate = (Entity)2, Buoy = (Entity)3;

    static void Main()
    {
        using (var goap = new Instance())
        {
            Expect(RefusalOf(() => Domain.Parse(goap, "facts: [")) == Status.BadContent);
            Domain domain = Domain.Parse(goap, Ferry, name: "ferry.yaml");
            Plans(domain);
            Idles(domain);
            ActsInAWorld(goap);
            RunsATree(goap);
        }
    }

    static void Plans(Domain domain)
    {
        Id cross = domain.Action("cross");
        Expect(cross.Kind == IdKind.Action && domain.All(IdKind.Action)[cross.Index] == cross);
        Expect(domain.OptionsOf(domain.Fact("at")).SequenceEqual(new[] { "quay", "island" }));
        Expect(RefusalOf(() => domain.Fact("fuel")) == Status.NotFound);

        var planner = new Planner(domain);
        var request = new Request { Goal = domain.Goal("earn"), Mode = Mode.Optimal };
        var plan = new Plan();
        PlanStatus status = planner.Find(request, plan, slice: 1);
        while (status == PlanStatus.Searching) status = planner.Resume(plan, slice: 1);
        Expect(status == PlanStatus.Found && plan.Optimal && plan.Cost == 5);
        Expect(plan.Steps.Count == 3 && plan.Steps[1].Action == cross && plan.Steps[1].Times == 1);

        planner.Find(request.Set(domain.Fact("aboard"), true).SetExtraCost(cross, 0.5), plan);
        Expect(plan.Cost == 4.5);
        request = new Request { Wants = { "at == island" } }.Disable(cross);
        Expect(planner.Find(request, plan) == PlanStatus.Unreachable);
        Expect(domain.Explain(request) != "");
        planner.Dispose();
        Expect(RefusalOf(() => planner.Find(request, plan)) == Status.BadHandle);
    }

    static void Idles(Domain domain)
    {
        Id coins = domain.Fact("coins"), at = domain.Fact("at"), land = domain.Action("land");
        var type = new AgentType(domain, new AgentTypeOptions { Name = "ferry" });
        var crowd = new Crowd(domain.Instance);
        Agent ferry = crowd.Add(crowd.AddGroup(type), (Entity)7, seed: 1);
        Expect(crowd.Advance(3).Time == 3);
        string save = crowd.Save();
        Play(crowd, 60);
        List<AgentEvent> fares = Drain(crowd, EventKind.GoalReached);
        Expect(fares.Count == 6 && fares[5].Agent == ferry && fares[5].Time == 58);
        Expect(fares[5].ToString(domain) != "");
        Expect(crowd.Restore(save).Length == 0 && (long)ferry[coins] == 0);

        crowd = new Crowd(domain.Instance);
        crowd.AddType(type);
        crowd.Restore(save);
        ferry = crowd.GetAgents().Single();
        Expect(ferry.Type == type && ferry.Info.Entity == (Entity)7);
        Summary summary = crowd.CatchUp(3600, budget: 50);
        while (!summary.Finished) summary = crowd.CatchUp(0, budget: 1000);
        Expect(summary.Elapsed == 3600 && summary.Progress == 1);
        Expect(summary.Tallies.Single(tally => tally.Action == land).Completed == 360);
        Expect((long)ferry[coins] == 1440 && (long)ferry[land] == 360);
        Expect((string)ferry[at] == "quay" && (int)ferry[at] == 0);

        Agent second = crowd.Add(ferry.Group.Value);
        var waiting = new long[2];
        crowd.GetAgents().Get(domain.Fact("waiting"), waiting);
        Expect(waiting.All(count => count == 20));
        Expect(!ferry.Add(coins, -2000) && RefusalOf(() => ferry.Set(coins, -1)) == Status.Refused);
        Id order = second.Order(new Goal { Wants = { "aboard" }, Priority = 9 });
        Play(crowd, 1);
        Expect(domain.NameOf(ferry.Info.Action) == "cross" && ferry.Info.StepProgress == 0.4);
        var orders = new List<Id>();
        second.GetOrders(orders);
        Expect(second.Info.Goal == order && order.IsOrder && orders.Single() == order);
        Expect(second.CancelOrder(order) && !second.CancelOrder(order));

        ferry.Group.Value.Dispose();
        Expect(RefusalOf(second.Wake) == Status.BadHandle);
    }

    sealed class Strip : GoapAction
    {
        readonly Field tugs;
        public readonly List<Reason> Stops = new List<Reason>();

        public Strip() : base("strip")
        {
            Needs.Add("mended");
            Effects.Add("brass += 1");
            tugs = Remember("tugs", 0);
        }

        protected override Check OnCheck(Context context) => Check.At(Buoy, extraCost: 2);

        protected override Progress OnUpdate(Context context)
        {
            context[tugs] = (int)context[tugs] + 1;
            return (int)context[tugs] == 3 ? Progress.Success : Progress.Running;
        }

        protected override void OnStop(Context context, Reason reason) => Stops.Add(reason);

        protected override bool OnOutcome(Context context)
        {
            return context.Agent.Add(context.Agent.Type.Domain.Fact("brass"), context.Random(3, 3));
        }
    }

    sealed class Sea : Entities, ITerrain
    {
        public readonly Dictionary<Entity, Vec3> Places = new Dictionary<Entity, Vec3>();

        public override bool TryGetPosition(Entity entity, out Vec3 position)
        {
            return Places.TryGetValue(entity, out position);
        }

        public override void SetPosition(Entity entity, Vec3 position) => Places[entity] = position;

        public override void Query(Area area, List<Neighbor> found)
        {
            found.Add(new Neighbor { Entity = Buoy, Position = Places[Buoy] });
        }

        public bool Sees(Vec3 from, Vec3 to) => true;
        public double PathLength(Vec3 from, Vec3 to, float range) => Math.Abs(to.X - from.X);
    }

    // Two hands are at sea, and the one that is near a buoy goes to mend it.
    static void ActsInAWorld(Instance goap)
    {
        var strip = new Strip();
        var builder = new DomainBuilder(goap);
        foreach (string flag in new[] { "mended", "sees", "knows", "leads" }) builder.AddFlag(flag);
        builder.AddWhole("brass");
        builder.AddReal("clock");
        builder.AddAction(strip);
        builder.AddAction(new GoapAction("mend") {
            Effects = { "mended" },
            Tags = { "buoy" },
            Radius = 20,
            Reserve = true,
            Reported = true,
        });
        builder.AddGoal(new Goal("profit") { Wants = { "brass >= 1" } });
        Domain domain = builder.Build();

        var sea = new Sea();
        sea.Places[Hand] = new Vec3(0, 0, 0);
        sea.Places[Mate] = new Vec3(-40, 0, 0);
        sea.Places[Buoy] = new Vec3(5, 0, 0);
        var world =
            new World(goap, new WorldOptions { Tags = { "buoy" }, Entities = sea, Terrain = sea });
        world.SetSquad(Hand, 1);
        world.SetSquad(Mate, 1);
        Id clock = domain.Fact("clock");
        var type = new AgentType(domain, new AgentTypeOptions {
            World = world,
            Speed = 2,
            Sensors = { new Sensor { Sense = context => context[clock] = context.Time } },
            Sights = { new Sight { Tags = { "buoy" }, Feeds = { ["sees"] = "sees" } } },
            Memory = new Memory { Feeds = { ["remembers"] = "knows" } },
            SquadMember = new SquadMember { Feeds = { ["leads"] = "leads" } },
        });
        var crowd = new Crowd(goap, new CrowdOptions {
            World = world,
            Levels = { new Level { Distance = 30 }, new Level { Every = 1 } },
        });
        crowd.SetViewers(new[] { sea.Places[Buoy] });
        Agent hand = crowd.Add(type, Hand), mate = crowd.Add(type, Mate);
        Play(crowd, 4);

        AgentEvent perform = Drain(crowd, EventKind.Perform).Single();
        Expect(perform.Agent == hand && (Entity)perform.Payload == Buoy);
        Expect(Math.Abs(sea.Places[Hand].X - 4) < 0.01 && world.GetHolder(Buoy) == Hand);
        Expect((bool)hand.Evaluate("sees and knows and leads and clock > 3"));
        Expect(mate.Info.Level == 1 && mate.Info.Action == Id.None);
        Expect(crowd.GetSquad(1).TryRecall(Buoy, out Sighting seen) && seen.Position.X == 5);

        Expect(hand.Report(perform.Action, succeeded: true));
        Play(crowd, 2);
        Expect((long)hand[domain.Fact("brass")] == 3 && strip.Stops.Single() == Reason.Succeeded);
    }

    sealed class Hail : Behavior
    {
        readonly Parameter words;

        public Hail() : base("hail") => words = Accept("words", "ahoy");

        protected override Progress OnUpdate(Context context)
        {
            context.Command(context.Agent.Type.Domain.Channel("say"), context[words]);
            return Progress.Watching();
        }
    }

    static void RunsATree(Instance goap)
    {
        bool? isFoggy = null;
        var registry = new Registry(goap);
        registry.Add(new Hail());
        registry.Add("is_foggy", context => isFoggy.Value);
        const string Lookout = @"
channels: {say: text}
trees: {watch: {root: {sequence: [is_foggy, {hail: {words: fog ahead}}]}}}
";
        Domain domain = Domain.Parse(goap, Lookout, new DomainOptions { Registry = registry });
        var crowd = new Crowd(goap);
        crowd.Add(new AgentType(domain, new AgentTypeOptions { Root = "watch" }));
        Exception thrown = ThrownBy(() => crowd.Advance(0));
        Expect(thrown is InvalidOperationException || thrown is AggregateException);
        isFoggy = true;
        Play(crowd, 1);
        Expect((string)Drain(crowd, EventKind.Command).First().Payload == "fog ahead");
    }

    static void Play(Crowd crowd, int seconds)
    {
        for (int i = 0; i < 4 * seconds; ++i) crowd.Advance(0.25);
    }

    static List<AgentEvent> Drain(Crowd crowd, EventKind kind)
    {
        var events = new List<AgentEvent>();
        crowd.Drain(events);
        return events.FindAll(happened => happened.Kind == kind);
    }

    static Status? RefusalOf(Action call) => (ThrownBy(call) as GoapException)?.Status;

    static Exception ThrownBy(Action call)
    {
        try
        {
            call();
            return null;
        }
        catch (Exception exception)
        {
            return exception;
        }
    }

    static void Expect(bool holds, [CallerLineNumber] int line = 0)
    {
        if (holds) return;
        Console.Error.WriteLine($"Client.cs:{line}: this does not hold");
        Environment.Exit(1);
    }
}
