using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Goap.Tests
{
public class WorldTests : Fixture
{
    const Entity First = (Entity)1, Second = (Entity)2, Tree = (Entity)3;

    World Plant(WorldOptions options)
    {
        options.Tags.Add("tree");
        var world = new World(goap, options);
        world.Add(new[] { new Body { Entity = First }, new Body { Entity = Second } }, 2);
        world.Add(new Body { Entity = Tree, Tags = 1, Position = new Vec3(5, 0, 0) });
        crowd = new Crowd(goap, new CrowdOptions { World = world });
        return world;
    }

    static AgentTypeOptions Lumberjack(World world) => new AgentTypeOptions {
        World = world,
        Actions = { new GoapAction("chop") { Tags = { "tree" }, Range = 1, Reserve = true } },
    };

    [Test]
    public void OnlyOneWorkerGetsATree()
    {
        World world = Plant(new WorldOptions());
        var type = new AgentType(domain, Lumberjack(world));
        crowd.Add(type, First);
        crowd.Add(type, Second);
        Play(60, elapsed: 0.1);
        var positions = new Vec3[2];
        world.GetPositions(new[] { First, Second }, positions, 2);
        Assert.AreEqual(4, positions[0].X, 1e-4);
        Assert.Less(positions[1].X, 0.2);
        Assert.AreEqual(First, world.GetHolder(Tree));

        var found = new Neighbor[2];
        Assert.AreEqual(
            2, world.Nearest(new Area { Center = new Vec3(9, 0, 0), Radius = 99 }, found));
        Assert.AreEqual(new[] { Tree, First }, found.Select(neighbor => neighbor.Entity));
    }

    class Teleporter : Mover, ITerrain
    {
        public bool Foggy;

        public override MoveStatus Step(Move move, ref Vec3 position)
        {
            position = move.Destination;
            return MoveStatus.Arrived;
        }

        public bool Sees(Vec3 from, Vec3 to) => !Foggy;
        public double PathLength(Vec3 from, Vec3 to, float range) => 1;
    }

    [Test]
    public void TheGamesMoverReplacesTheStraightLine()
    {
        var host = new Teleporter();
        World world = Plant(new WorldOptions { Mover = host, Terrain = host });
        crowd.Add(new AgentType(domain, Lumberjack(world)), First);
        Play(1, elapsed: 0.1);
        Assert.AreEqual(new Vec3(5, 0, 0), world.GetPosition(First));
    }

    class Stuck : Mover
    {
        public override MoveStatus Step(Move move, ref Vec3 position)
        {
            throw new TimeoutException();
        }
    }

    [Test]
    public void AMoverThatThrowsIsBlocked()
    {
        World world = Plant(new WorldOptions { Mover = new Stuck() });
        crowd.Add(new AgentType(domain, Lumberjack(world)), First);
        var thrown = Assert.Throws<AggregateException>(() => Play(1, elapsed: 0.1));
        Assert.IsInstanceOf<TimeoutException>(thrown.InnerException);
        Assert.AreEqual(Reason.Blocked, Drain(EventKind.StepFailed)[0].Reason);
    }

    class Fog : Entities, ITerrain
    {
        public string Throws;

        public override bool TryGetPosition(Entity entity, out Vec3 position)
        {
            position = default;
            return Pass("position");
        }

        public override void Query(Area area, List<Neighbor> found)
        {
            if (Pass("query")) found.Add(new Neighbor { Entity = Tree });
        }

        public override void SetPosition(Entity entity, Vec3 position) { }
        public bool Sees(Vec3 from, Vec3 to) => true;
        public double PathLength(Vec3 from, Vec3 to, float range) => Pass("path") ? 0 : 1;

        bool Pass(string call)
        {
            if (call == Throws) throw new TimeoutException();
            return true;
        }
    }

    [Test]
    public void AWorldThatThrowsHasNoTarget([Values("position", "query", "path")] string call)
    {
        var fog = new Fog { Throws = call };
        var world =
            new World(goap, new WorldOptions { Tags = { "tree" }, Entities = fog, Terrain = fog });
        crowd = new Crowd(goap, new CrowdOptions { World = world });
        Agent agent = crowd.Add(new AgentType(domain, Lumberjack(world)), First);
        Exception thrown = Assert.Catch(() => Play(1, elapsed: 0.1));
        Assert.IsInstanceOf<TimeoutException>(thrown.InnerException ?? thrown);
        Assert.AreEqual(1, Drain(EventKind.NoPlan).Count);
        fog.Throws = null;
        Play(6);
        Assert.AreEqual(1, Wood(agent));
    }

    [Test]
    public void SensesAndSquadsFeedFacts()
    {
        var host = new Teleporter { Foggy = true };
        World world = Plant(new WorldOptions { Terrain = host, Figures = { "health" } });
        domain =
            Domain.Parse(goap, "facts: {sees: false, remembers: false, leads: false, health: 0}");
        Id health = domain.Fact("health");
        var type = new AgentType(domain, new AgentTypeOptions {
            World = world,
            Sensors = { new Sensor { Sense = context => context[health] = (long)context.Entity } },
            Sights = { new Sight { Tags = { "tree" }, Feeds = { ["sees"] = "sees" } } },
            Memory = new Memory { Feeds = { ["remembers"] = "remembers" } },
            SquadMember = new SquadMember { Feeds = { ["leads"] = "leads" } },
        });
        world.SetSquad(First, 7);
        world.SetSquad(Second, 7);
        world.Promote(Second);
        crowd.Add(type, First);
        Agent agent = crowd.Add(type, Second);
        Squad squad = crowd.GetSquad(7);
        Play(2);
        Assert.IsFalse(squad.TryRecall(Tree, out Sighting sighting));
        host.Foggy = false;
        Play(1);
        host.Foggy = true;
        Play(1);

        Assert.IsTrue((bool)agent.Evaluate("remembers and leads and not sees"));
        Assert.IsTrue(squad.TryRecall(Tree, out sighting));
        Assert.AreEqual(new Vec3(5, 0, 0), sighting.Position);
        Assert.AreEqual(1.5, squad.GetFigure("health").Mean);
    }

    class Unsearchable : Entities
    {
        public override bool TryGetPosition(Entity entity, out Vec3 position)
        {
            position = default;
            return true;
        }

        public override void SetPosition(Entity entity, Vec3 position) { }
    }

    [Test]
    public void TagsAndSightsAreRefusedIfTheEntitiesHaveNoQuery()
    {
        var world =
            new World(goap, new WorldOptions { Tags = { "tree" }, Entities = new Unsearchable() });
        var sighted = new AgentTypeOptions { World = world, Sights = { new Sight() } };
        foreach (AgentTypeOptions options in new[] { Lumberjack(world), sighted })
        {
            StringAssert.Contains(
                "query", AssertRefused(Status.BadArgument, () => new AgentType(domain, options)));
        }
    }

    class Worker : GoapAgent
    {
        public static int TypesMade;

        protected override AgentType CreateType(Stage stage)
        {
            ++TypesMade;
            return new AgentType(Domain.Parse(stage.Instance, Woodcutter), Lumberjack(stage.World));
        }
    }

    [Test]
    public void TheComponentsMoveATransformAndCleanUpInAnyOrder()
    {
        var scene = new GoapCrowd { tags = new[] { "tree" } };
        var tree = new GoapBody { crowd = scene, tags = new[] { "tree" } };
        tree.transform.position = new Vector3(0, 0, 5);
        Worker first = new Worker { crowd = scene }, second = new Worker { crowd = scene };
        foreach (GoapBody body in new[] { tree, first, second }) body.Call("OnEnable");
        var kinds = new List<EventKind>();
        scene.Stage.Happened += e => kinds.Add(e.Kind);

        Time.deltaTime = 0.25f;
        for (int frame = 0; frame < 20; ++frame) scene.Call("Update");
        Assert.AreEqual(1, Worker.TypesMade);
        Assert.AreEqual(4, first.transform.position.z, 1e-4);
        Assert.AreEqual(1, first.transform.forward.z, 1e-4);
        Assert.AreSame(tree, scene.Stage.Find<GoapBody>(tree.Entity));
        CollectionAssert.Contains(kinds, EventKind.StepStarted);

        Assert.AreEqual(first.Entity, scene.Stage.World.GetHolder(tree.Entity));
        first.Call("OnDisable");
        Assert.AreEqual(Entity.None, scene.Stage.World.GetHolder(tree.Entity));
        tree.Call("OnDisable");
        for (int frame = 0; frame < 20; ++frame) scene.Call("Update");
        Assert.AreEqual(0, second.transform.position.z);
        scene.Call("OnDestroy");
        second.Call("OnDisable");
        Assert.IsNull(scene.Stage.Find<Worker>(second.Entity));
    }
}
}
