using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Goap.Tests
{
public class TeamTests : Fixture
{
    const Entity Near = (Entity)1, Far = (Entity)2, Third = (Entity)3, Rock = (Entity)9;

    World world;
    Objects objects;
    JobBoard board;
    Agent[] agents;

    [SetUp]
    public void Place()
    {
        world = new World(goap, new WorldOptions { Tags = { "rock" }, Orders = { "suppress" } });
        world.Add(new Body { Entity = Near });
        world.Add(new Body { Entity = Far, Position = new Vec3(-9, 0, 0) });
        world.Add(new Body { Entity = Third, Position = new Vec3(-20, 0, 0) });
        world.Add(new Body { Entity = Rock, Tags = 1, Position = new Vec3(4, 0, 0) });
        crowd = new Crowd(goap, new CrowdOptions { World = world });
    }

    void Spawn(AgentTypeOptions options)
    {
        var type = new AgentType(domain, options);
        agents = new[] { Near, Far, Third }.Select(entity => crowd.Add(type, entity)).ToArray();
    }

    // Returns the job.
    Id OpenQuarry()
    {
        var builder = new DomainBuilder(goap);
        builder.AddKind("rock");
        builder.AddWhole("rock.cracks");
        builder.AddFlag("rested", start: true);
        var strike = new GoapAction("strike") { At = "rock", Effects = { "rock.cracks += 1" } };
        builder.AddAction(strike);
        builder.AddAction(new GoapAction("haul") { At = "rock", Duration = 5, Removes = true });
        var job = new Job("clear") { At = "rock", When = { "rested" }, Share = 2 };
        job.Stages.Add(new JobStage { Wants = { "rock.cracks >= 2" } });
        job.Stages.Add(new JobStage { Removes = true });
        builder.AddJob(job);
        domain = builder.Build();
        objects = new Objects(domain, world);
        board = new JobBoard(domain);
        Spawn(new AgentTypeOptions { Objects = objects, Jobs = board });
        return domain.Job("clear");
    }

    [Test]
    public void TheNearestMemberThatMayGetsTheShare()
    {
        Id clear = OpenQuarry();
        agents[0].Set(domain.Fact("rested"), false);
        Assert.IsTrue(board.Post(clear, Rock));
        Assert.IsFalse(board.Post(clear, Rock));
        Play(6, elapsed: 0.25);
        Assert.AreEqual(new[] { false, true, false }, agents.Select(agent => agent.Share.HasValue));
        Share share = agents[1].Share.Value;
        Assert.AreEqual(clear, share.Job);
        Assert.AreEqual(Rock, share.Target);
        Assert.AreEqual(Third, share.Rival);
        Assert.Greater(share.RivalCost, share.Cost);
        Assert.AreEqual(0, board.GetStage(clear, Rock));

        Play(120, elapsed: 0.25);
        Assert.AreEqual(Id.None, objects.KindOf(Rock));
        Assert.IsNull(board.GetStage(clear, Rock));
    }

    [Test]
    public void ABoardHasAgainWhatWasPostedWhenItWasSaved()
    {
        Id clear = OpenQuarry();
        board.Post(clear, Rock);
        string save = board.Save();
        Assert.IsTrue(board.Cancel(clear, Rock));
        Assert.IsFalse(board.Cancel(clear, Rock));
        Assert.AreEqual(0, board.Size);
        board.Restore(save);
        Assert.AreEqual(1, board.Size);
        board.Dispose();
        AssertRefused(Status.BadHandle, () => board.Post(clear, Rock));
    }

    [Test]
    public void ATargetSeatsAsManyAsItsCapacity()
    {
        domain = Domain.Parse(goap, @"
facts: {seated: false}
actions: {sit: {effects: [seated]}}
goals: {rest: {wants: [seated]}}
");
        world.SetCapacity(Rock, 2);
        var sit = new GoapAction("sit") { Tags = { "rock" }, Reserve = true, KeepTarget = true };
        Spawn(new AgentTypeOptions { World = world, Actions = { sit } });
        Play(120, elapsed: 0.25);
        Assert.AreEqual(2, agents.Count(agent => (bool)agent.Evaluate("seated")));
        Assert.AreEqual(2, world.GetHolderCount(Rock));
        AssertRefused(Status.Refused, () => world.SetCapacity(Rock, 1));
    }

    class Sawyer : GoapAgent
    {
        protected override AgentType CreateType(Stage stage)
        {
            var options = new AgentTypeOptions { World = stage.World };
            options.Actions.Add(new GoapAction("chop") { Tags = { "tree" }, Reserve = true });
            return new AgentType(Domain.Parse(stage.Instance, Woodcutter), options);
        }
    }

    [Test]
    public void ABodyThatIsDisabledGivesUpItsPlaceAtASharedTarget()
    {
        var scene = new GoapCrowd { tags = new[] { "tree" } };
        var tree = new GoapBody { crowd = scene, tags = new[] { "tree" } };
        Sawyer first = new Sawyer { crowd = scene }, second = new Sawyer { crowd = scene };
        foreach (GoapBody body in new[] { tree, first, second }) body.Call("OnEnable");
        World shared = scene.Stage.World;
        shared.SetCapacity(tree.Entity, 2);
        scene.Stage.Advance(1);
        Assert.AreEqual(2, shared.GetHolderCount(tree.Entity));
        (shared.GetHolder(tree.Entity) == first.Entity ? second : first).Call("OnDisable");
        Assert.AreEqual(1, shared.GetHolderCount(tree.Entity));
        scene.Call("OnDestroy");
    }

    [Test]
    public void AnOrderOfTheGamesOwnLastsUntilTheLeaderHasAnswered()
    {
        domain = Domain.Parse(goap, "blackboard: {foe: entity, waiting: 0}");
        var member = new SquadMember();
        member.Feeds["order_target"] = "foe";
        member.Feeds["pending"] = "waiting";
        Spawn(new AgentTypeOptions { World = world, SquadMember = member });
        world.SetSquad(Near, 7);
        world.SetSquad(Far, 7);
        Squad squad = crowd.GetSquad(7);
        SquadOrderKind suppress = world.FindOrder("suppress");
        Assert.AreEqual("suppress", world.NameOf(suppress));

        squad.Order(SquadOrderKind.Flank, default, first: 0, last: 0);
        squad.Order(suppress, default, target: Rock, during: 0);
        Play(1);
        Assert.AreEqual(Rock, (Entity)agents[1][domain.Variable("foe")]);
        Assert.AreEqual(2, (long)agents[0][domain.Variable("waiting")]);
        Assert.IsTrue(squad.Answer(Near, SquadAnswer.Done));
        Assert.AreEqual(SquadAnswer.Done, world.GetAnswer(Near));
        Assert.AreEqual(SquadAnswer.None, world.GetAnswer(Far));

        var warnings = new List<string>();
        goap.Warn = warnings.Add;
        Assert.IsFalse(squad.Answer(Far, SquadAnswer.Done));
        StringAssert.Contains("has no order", warnings.Single());
    }
}
}
