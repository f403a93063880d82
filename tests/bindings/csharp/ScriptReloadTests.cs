using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace Goap.Tests
{
public class ScriptReloadTests : SceneFixture
{
    static string typeName;
    static int starts, stops;

    class Drinker : GoapAgent
    {
        class Visit : GoapAction
        {
            public Visit() : base("visit") => Reserve = true;
            protected override void OnStart(Context context) => ++starts;
            protected override void OnStop(Context context, Reason reason) => ++stops;
        }

        protected override void ConfigureType(Stage stage, AgentTypeOptions options)
        {
            options.Name = typeName;
            options.Actions.Add(new Visit { Duration = 1 });
        }
    }

    [SetUp]
    public void OpenScene()
    {
        typeName = "drinker";
        starts = stops = 0;
        Open<GoapCrowd>();
    }

    static GoapAgent Heir(GoapAgent old) => old.gameObject.GetComponent<GoapAgent>();

    GoapAgent Clone(TextAsset asset, string id = "")
    {
        return Spawn<GoapAgent>("Clone", agent =>
                                         {
                                             agent.goapDomain = asset;
                                             agent.goapSaveId = id;
                                         });
    }

    [Test]
    public void EveryAgentGoesOnWithOrWithoutAnId()
    {
        TextAsset asset = Asset(Miner);
        GoapAgent named = Hire("ann", asset);
        Engine.Play(4);
        GoapAgent first = Clone(asset), resting = Clone(asset);
        Engine.Play(5);
        GoapAgent second = Clone(asset, id: "ann");
        resting.gameObject.SetActive(false);
        Engine.Play(1);
        GoapAgent[] agents = { named, first, resting, second };
        Entity[] entities = agents.Select(agent => agent.Entity).ToArray();

        Engine.ReloadScripts();
        Engine.ReloadScripts();
        agents = agents.Select(Heir).ToArray();
        Assert.AreNotSame(named, agents[0]);
        Assert.AreEqual(entities, agents.Select(agent => agent.Entity));
        Engine.Play(2);
        agents[2].gameObject.SetActive(true);
        Engine.Play(1);
        Assert.AreEqual(new[] { 3, 2, 1, 1 }, agents.Select(agent => Read(agent, "ore")));
        Assert.IsEmpty(Debug.Warnings);
    }

    [Test]
    public void AStepThatHoldsATargetIsNeitherStoppedNorStartedAgain()
    {
        Entity well = Put("well", new Vector3(3, 0, 0)).Entity;
        GoapAgent drinker = Spawn<Drinker>("ann", agent => agent.goapDomain = Asset(Visitor));
        Engine.Play(2.5);
        Engine.ReloadScripts();
        drinker = Heir(drinker);
        Assert.AreEqual(drinker.Entity, Scene.Stage.World.GetHolder(well));
        Assert.AreEqual(default(Vec3), drinker.Role.Spawn);
        Assert.AreEqual(new[] { 1, 0 }, new[] { starts, stops });
        Engine.Play(0.75);
        Assert.AreEqual(new[] { 1, 1, 1 }, new[] { starts, stops, Read(drinker, "visits") });
    }

    [Test]
    public void AnAgentWithoutItsBodyKeepsWaiting()
    {
        TextAsset asset = Asset(Miner);
        GoapAgent gone = Hire("ann", asset);
        Engine.Play(4);
        string save = Scene.Stage.Crowd.Save();
        var prefab = new GoapAgent { goapDomain = asset };
        prefab.gameObject.scene = default;
        Scene.Stage.AddType(prefab);
        UnityEngine.Object.DestroyImmediate(gone.gameObject);
        Scene.Stage.Crowd.Restore(save);
        // No agent needs this type any more.
        UnityEngine.Object.DestroyImmediate(Hire("bob", Asset(Miner, "other")).gameObject);
        Engine.ReloadScripts();
        Engine.Play(8);
        Assert.AreEqual(1, Read(Hire("ann", asset), "ore"));
    }

    [Test]
    public void ACloneThatWasNeverActiveLeavesTheIdToItsOriginal()
    {
        TextAsset asset = Asset(Miner);
        GoapAgent original = Hire("ann", asset);
        var clone = new GoapAgent { crowd = Scene, goapDomain = asset, goapSaveId = "ann" };
        clone.gameObject.SetActive(false);
        Engine.ReloadScripts();
        clone.gameObject.SetActive(true);
        Assert.AreEqual("ann", Heir(original).SaveId);
        StringAssert.StartsWith("#", Heir(clone).SaveId);
    }

    [Test]
    public void ScriptsThatNoLongerFitStartAfreshAndSaySo()
    {
        Put("well", Vector3.zero);
        GoapAgent drinker = Spawn<Drinker>("ann", agent => agent.goapDomain = Asset(Visitor));
        Engine.Play(2);
        typeName = "renamed";
        Engine.ReloadScripts();
        StringAssert.Contains("\"drinker\"", Debug.Warnings.Single());
        Assert.AreEqual(0, Read(Heir(drinker), "visits"));
        Engine.Play(2);
        Assert.AreEqual(1, Read(Heir(drinker), "visits"));
    }

    [Test]
    public void PlayingAgainWithoutAReloadStartsAfresh()
    {
        GoapAgent miner = Hire("ann", Asset(Miner));
        Engine.Play(8);
        Instance first = Scene.Stage.Instance;
        Engine.PlayAgain();
        Assert.IsTrue(first.Handle.IsClosed);
        Engine.Play(4);
        Assert.AreEqual(1, Read(miner, "ore"));
    }

// Only Mono can unload scripts as the editor does.
#if !NET
    static void LeaveAnInstanceOpen()
    {
        var goap = new Instance();
        new Crowd(goap, new CrowdOptions { Threads = 4 });
        var closed = (Witness)AppDomain.CurrentDomain.GetData("witness");
        AppDomain.CurrentDomain.DomainUnload += (sender, arguments) =>
            closed.Tell(goap.Handle.IsClosed);
    }

    public class Witness : MarshalByRefObject
    {
        public bool Closed;

        public void Tell(bool closed) => Closed = closed;
    }

    [Test]
    public void NoInstanceOutlastsItsScripts()
    {
        string folder = System.IO.Path.GetDirectoryName(typeof(Witness).Assembly.Location);
        AppDomain scripts = AppDomain.CreateDomain(
            "scripts", null, new AppDomainSetup { ApplicationBase = folder });
        var witness = new Witness();
        scripts.SetData("witness", witness);
        scripts.DoCallBack(LeaveAnInstanceOpen);
        AppDomain.Unload(scripts);
        Assert.IsTrue(witness.Closed);
    }
#endif
}
}
