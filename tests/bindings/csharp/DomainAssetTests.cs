using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Goap.Tests
{
public class DomainAssetTests : SceneFixture
{
    const string Quarry = @"
facts: {stone: 0}
kinds: {rock: {cracks: 0}, rubble: {}}
actions:
  strike: {at: rock, duration: 2, effects: [rock.cracks += 1]}
  crush: {at: rock, needs: [rock.cracks >= 3], becomes: rubble}
  haul: {at: rubble, duration: 2, effects: [stone += 1], removes: true}
jobs:
  break: {at: rock, becomes: rubble}
  clear: {at: rubble, removes: true}
";

    [SetUp]
    public void OpenScene() => Open<GoapCrowd>();

    class Lucky : GoapAgent
    {
        class Dig : GoapAction
        {
            public Dig() : base("dig") { }
            protected override bool OnOutcome(Context context) => context.Agent.Add(
                context.Agent.Type.Domain.Fact("ore"), 10);
        }

        protected override void ConfigureType(
            Stage stage, AgentTypeOptions options) => options.Actions.Add(new Dig());
    }

    [Test]
    public void EachClassAndAssetHasOneTypeAndItsAgentsAreSaved()
    {
        TextAsset slow = Asset(Miner), fast = Asset(Miner.Replace("4", "2"), "fast miner");
        GoapAgent[] agents = { Hire("ann", slow), Hire("bob", slow), Hire("cy", fast),
            Spawn<Lucky>("di", agent => agent.goapDomain = slow) };
        Engine.Play(4);
        string save = Scene.Stage.Crowd.Save();
        Engine.Play(4);
        Assert.IsEmpty(Scene.Stage.Crowd.Restore(save));
        Assert.AreEqual(new[] { 1, 1, 2, 10 }, agents.Select(agent => Read(agent, "ore")));
        Assert.AreEqual(new[] { "worker", "fast miner", "Lucky.worker" },
            agents.Select(agent => agent.Agent.Type).Distinct().Select(type => type.Name));
    }

    [Test]
    public void ErrorsNameTheAssetOrTheObjectAndTheCause()
    {
        TextAsset broken = Asset(Miner.Replace("[ore += 1]", "[ora += 1]"), "broken");
        string message = Assert.Throws<GoapException>(() => Hire("ann", broken)).Message;
        StringAssert.StartsWith("broken:3:", message);
        StringAssert.Contains("\"ora\"", message);

        message =
            Assert.Throws<GoapException>(() => Hire("bob", Asset("kinds: {tree: {}}"))).Message;
        StringAssert.StartsWith("worker: ", message);
        StringAssert.Contains("\"tree\"", message);

        message = Assert
                      .Throws<GoapException>(
                          () => Spawn<Lucky>("cy", agent => agent.goapDomain = Asset(Visitor)))
                      .Message;
        StringAssert.StartsWith("worker: ", message);
        StringAssert.Contains("\"dig\"", message);

        StringAssert.StartsWith("di has no domain",
            Assert.Throws<MissingReferenceException>(() => Hire("di", null)).Message);
        GoapAgent sound = Hire("ed", Asset(Miner, "sound"));
        Engine.Play(4);
        Assert.AreEqual(1, Read(sound, "ore"));
    }

    [Test]
    public void TheSpeedIsTheTypesAndAnotherGivesAWarning()
    {
        Put("well", new Vector3(20, 0, 0));
        TextAsset asset = Asset(Visitor);
        Spawn<GoapAgent>("ann", agent =>
                                {
                                    agent.goapDomain = asset;
                                    agent.goapSpeed = 3;
                                });
        GoapAgent second = Hire("bob", asset);
        Engine.Play(2);
        Assert.AreEqual(6, second.transform.position.x, 1e-3);
        StringAssert.Contains("bob moves at the speed", Debug.Warnings.Single());
    }

    class Rock : GoapBody
    {
        public readonly List<string> Kinds = new List<string>();

        protected override void OnTurned(string kind) => Kinds.Add(kind);
    }

    Rock PutRock() => Spawn<Rock>("rock", body => body.tags = new[] { "rock" });

    static void Post(GoapAgent member, string job, GoapBody target)
    {
        AgentType type = member.Agent.Type;
        type.Jobs.Post(type.Domain.Job(job), target.Entity);
    }

    static long CracksOf(GoapBody rock, GoapAgent member)
    {
        AgentType type = member.Agent.Type;
        return (long)type.Objects.Get(rock.Entity, type.Domain.Fact("rock.cracks"));
    }

    [Test]
    public void ActionsTurnAndRemoveBodies()
    {
        Rock rock = PutRock();
        GoapAgent worker = Hire("ann", Asset(Quarry));
        Post(worker, "break", rock);
        Engine.Play(8);
        Assert.AreEqual(new[] { "rubble" }, rock.Kinds);
        Assert.AreEqual(new[] { "rubble" }, rock.tags);
        Post(worker, "clear", rock);
        Engine.Play(4);
        Assert.AreEqual(1, Read(worker, "stone"));
        Assert.IsFalse(rock.gameObject.activeSelf);
    }

    string SaveInTheMiddleOfAJob(bool withWorker = true)
    {
        Rock rock = PutRock();
        GoapAgent worker = Hire("ann", Asset(Quarry));
        Post(worker, "break", rock);
        Engine.Play(5);
        if (!withWorker) Object.DestroyImmediate(worker.gameObject);
        return SaveAndStartOver();
    }

    string SaveAndStartOver()
    {
        string save = Scene.Stage.Crowd.Save();
        Engine.Quit();
        Engine.Start();
        OpenScene();
        return save;
    }

    [Test]
    public void ASaveHasTheFactsOfObjectsAndTheJobs()
    {
        string save = SaveInTheMiddleOfAJob();
        GoapAgent worker = Hire("ann", Asset(Quarry));
        Rock rock = PutRock();
        Assert.IsEmpty(Scene.Stage.Crowd.Restore(save));
        Assert.AreEqual(2, CracksOf(rock, worker));
        Assert.AreEqual(1, worker.Agent.Type.Jobs.Size);
        Engine.Play(2);
        Assert.AreEqual(new[] { "rubble" }, rock.tags);
    }

    [Test]
    public void ObjectsAndJobsWaitThroughSavesUntilTheirTypeIsMade()
    {
        string save = SaveInTheMiddleOfAJob(withWorker: false);
        Scene.Stage.Crowd.Restore(save);
        save = SaveAndStartOver();
        Rock rock = PutRock();
        Scene.Stage.Crowd.Restore(save);
        GoapAgent worker = Hire("bob", Asset(Quarry));
        Assert.AreEqual(2, CracksOf(rock, worker));
        Assert.AreEqual(1, worker.Agent.Type.Jobs.Size);
    }

    [Test]
    public void ASaveWithoutObjectsLeavesThemAsTheGameHasRestoredThem()
    {
        string save = Scene.Stage.Crowd.Save();
        Rock rock = PutRock();
        GoapAgent worker = Hire("ann", Asset(Quarry));
        worker.Agent.Type.Objects.Set(rock.Entity, worker.Agent.Type.Domain.Fact("rock.cracks"), 1);
        Scene.Stage.Crowd.Restore(save);
        Assert.AreEqual(1, CracksOf(rock, worker));
        worker.Agent.Type.Jobs.Dispose();
        StringAssert.Contains("cracks", Scene.Stage.Crowd.Save());
    }
}
}
