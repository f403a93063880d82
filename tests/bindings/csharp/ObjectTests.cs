using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Goap.Tests
{
public class ObjectTests : Fixture
{
    const Entity Cutter = (Entity)1, Birch = (Entity)2, Oak = (Entity)3;

    static Domain BuildWoods(Instance goap)
    {
        var builder = new DomainBuilder(goap);
        builder.AddChoice("tree.sort", new[] { "oak", "birch" });
        builder.AddWhole("tree.height", start: 3, max: 9);
        builder.AddWhole("wood");
        builder.AddKind("tree");
        builder.AddKind("log");
        builder.SetTravelCost(2);
        var fell = new GoapAction("fell") { At = "tree", Becomes = "log", Range = 2 };
        var lift = new GoapAction("lift") { At = "log", SameAs = "fell", Removes = true };
        fell.Needs.Add("tree.sort == oak");
        lift.Effects.Add("wood += 1");
        builder.AddAction(fell);
        builder.AddAction(lift);
        builder.AddGoal(new Goal("stock") { Wants = { "wood >= 1" } });
        return builder.Build();
    }

    [SetUp]
    public void Build() => domain = BuildWoods(goap);

    Objects Plant(out World world)
    {
        world = new World(goap, new WorldOptions { Tags = { "log", "tree" } });
        crowd = new Crowd(goap, new CrowdOptions { World = world });
        var objects = new Objects(domain, world);
        ulong tree = objects.TagsOf(domain.Kind("tree"));
        world.Add(new Body { Entity = Cutter });
        world.Add(new Body { Entity = Birch, Tags = tree, Position = new Vec3(3, 0, 0) });
        world.Add(new Body { Entity = Oak, Tags = tree, Position = new Vec3(9, 0, 0) });
        objects.Set(Birch, domain.Fact("tree.sort"), "birch");
        return objects;
    }

    [Test]
    public void ADomainTellsWhoseEachFactIs()
    {
        Assert.AreEqual(new[] { "tree", "log" }, domain.All(IdKind.Kind).Select(domain.NameOf));
        Assert.AreEqual(domain.Kind("tree"), domain.ObjectKindOf(domain.Fact("tree.height")));
        IEnumerable<Id> own =
            domain.All(IdKind.Fact)
                .Where(fact => domain.ObjectKindOf(fact) == Id.None && !domain.IsImplicit(fact));
        Assert.AreEqual(new[] { "wood" }, own.Select(domain.NameOf));
    }

    [Test]
    public void APlanAmongAListOfObjectsHasTargets()
    {
        Id tree = domain.Kind("tree");
        SceneObject[] objects = {
            new SceneObject(Birch, tree, new Vec3(3, 0, 0)).Set(domain.Fact("tree.sort"), "birch"),
            new SceneObject(Oak, tree, new Vec3(9, 0, 0)),
            new SceneObject((Entity)4, domain.Kind("log"), new Vec3(1, 0, 0)),
        };
        var scene = new ObjectScene(domain, new Vec3(1, 0, 0), objects);
        var request = new Request { Goal = domain.Goal("stock"), Surroundings = scene };
        var plan = new Plan();
        var planner = new Planner(domain);
        planner.Find(request, plan);
        Assert.AreEqual("fell at #3, lift at #3", plan.ToString(domain));
        Assert.AreEqual(Oak, plan.Steps[0].Target);
        Assert.AreEqual(2 + 2 * 8, plan.Cost);
        scene.Dispose();
        StringAssert.Contains("no plan without it", planner.ExplainTarget(0));
        AssertRefused(Status.BadArgument, () => planner.ExplainTarget(-1));
        AssertRefused(Status.BadHandle, () => planner.Find(request, plan));
        Assert.Throws<ArgumentNullException>(
            () => new ObjectScene(domain, default, new SceneObject[1]));
    }

    [Test]
    public void ASceneFileNamesItsObjects()
    {
        string path = Path.GetTempFileName();
        File.WriteAllText(path, "objects: [{name: elder, kind: tree, position: [4, 0]}]");
        ObjectScene scene = ObjectScene.Load(domain, path);
        File.Delete(path);
        var plan = new Plan();
        new Planner(domain).Find(
            new Request { Wants = { "wood > 0" }, Surroundings = scene }, plan);
        Assert.AreEqual("fell at elder, lift at elder", plan.ToString(domain, scene));
        StringAssert.StartsWith("glade:1:",
            AssertRefused(Status.BadContent, () => ObjectScene.Parse(domain, "speed: 0", "glade")));
    }

    [Test]
    public void AnAgentWalksToTheObjectThatFitsAndUsesItUp()
    {
        Objects objects = Plant(out World world);
        Agent agent =
            crowd.Add(new AgentType(domain, new AgentTypeOptions { Objects = objects }), Cutter);
        Play(1);
        var steps = new List<Step>();
        agent.GetPlan(steps);
        Assert.AreEqual(new[] { Oak, Oak }, steps.Select(step => step.Target));
        Play(26, elapsed: 0.25);
        Assert.AreEqual(domain.Kind("log"), objects.KindOf(Oak));
        Play(8, elapsed: 0.25);
        Assert.AreEqual(1, Wood(agent));
        Assert.AreEqual(Id.None, objects.KindOf(Oak));
        Assert.AreEqual(8, world.GetPosition(Cutter).X, 1e-4);
    }

    [Test]
    public void FactsAreSavedAndOutlastTheDomain()
    {
        Objects objects = Plant(out World world);
        Id sort = domain.Fact("tree.sort"), height = domain.Fact("tree.height");
        objects.Set(Oak, height, 7);
        var restored = new Objects(domain, world);
        domain.Dispose();
        Assert.IsEmpty(restored.Restore(objects.Save()));
        Assert.AreEqual("birch", (string)restored.Get(Birch, sort));
        Assert.AreEqual(7, (long)restored.Get(Oak, height));
        AssertRefused(Status.NotFound, () => restored.Get(Cutter, height));
        AssertRefused(Status.Refused, () => restored.Set(Oak, height, 10));
    }

    class Lumberjack : GoapAgent
    {
        public Objects.Change Change;

        protected override AgentType CreateType(Stage stage)
        {
            Domain woods = BuildWoods(stage.Instance);
            var objects = new Objects(woods, stage.World, Change);
            return new AgentType(woods, new AgentTypeOptions { Objects = objects });
        }
    }

    // Returns a lumberjack who stands 5 from a tree. `change` gets that tree and its new tag.
    static Lumberjack Enter(GoapCrowd scene, Action<GoapBody, ulong> change)
    {
        var tree = new GoapBody { crowd = scene, tags = new[] { "tree" } };
        tree.transform.position = new Vector3(0, 0, 5);
        var lumberjack = new Lumberjack {
            crowd = scene,
            Change = (entity, from, to) => change(scene.Stage.Find<GoapBody>(entity), to),
        };
        tree.Call("OnEnable");
        lumberjack.Call("OnEnable");
        return lumberjack;
    }

    static void Retag(GoapBody body, ulong tag)
    {
        body.Call("OnDisable");
        body.tags = new[] { "log" };
        if (tag != 0) body.Call("OnEnable");
    }

    [Test]
    public void TheGameChangesTheBodiesOfAScene()
    {
        var scene = new GoapCrowd { tags = new[] { "tree", "log" } };
        Lumberjack lumberjack = Enter(scene, Retag);
        for (int frame = 0; frame < 40; ++frame) scene.Stage.Advance(0.25);
        Assert.AreEqual(1, (long)lumberjack.Agent.Evaluate("wood"));
        scene.Call("OnDestroy");
    }

    static void Jam(GoapBody body, ulong tag) => throw new InvalidOperationException();

    [Test]
    public void WhatAChangeThrowsComesOutOfTheFrame()
    {
        var scene = new GoapCrowd { tags = new[] { "tree", "log" } };
        Enter(scene, Jam);
        scene.Stage.Advance(2.5);
        Exception thrown = Assert.Catch(() => scene.Stage.Advance(1));
        Assert.IsInstanceOf<InvalidOperationException>(thrown.InnerException ?? thrown);
        scene.Call("OnDestroy");
    }
}
}
