using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace Goap.Tests
{
// The Unity components: which body is which, in the editor, in play and across saves.
public class StageTests
{
    const string Content = @"
facts: {wood: 0}
blackboard: {friend: entity}
actions: {chop: {duration: 4, effects: [wood += 1]}}
goals: {stock: {wants: [wood >= old(wood) + 1]}}
";
    static Sense sense;
    GoapCrowd scene;

    class Worker : GoapAgent
    {
        public long Wood
        {
            get => (long)Agent.Evaluate("wood");
            set => Agent.Set(Agent.Type.Domain.Fact("wood"), value);
        }

        protected override AgentType CreateType(Stage stage) => TypeNamed(
            GetType().Name, stage.Instance);
    }

    class Foreman : Worker
    {
        void OnDestroy() { }
    }

    static AgentType TypeNamed(string name, Instance goap) => new AgentType(
        Domain.Parse(goap, Content),
        new AgentTypeOptions { Name = name, Sense = context => sense?.Invoke(context) });

    [SetUp]
    public void StartGame()
    {
        scene?.Call("OnDestroy");
        Object.All.Clear();
        Debug.Warnings.Clear();
        sense = null;
        scene = new GoapCrowd();
    }

    // A body of a scene, as the release before ids stored it.
    T Place<T>(string name, string path = "village.unity")
        where T : GoapBody, new()
    {
        var body = new T { crowd = scene };
        body.transform.name = name;
        body.gameObject.scene = new Scene { path = path };
        return body;
    }

    static void Build() => new SceneStamper().OnProcessScene(
        new Scene { path = "village.unity" }, null);

    static void Send(string message, params GoapBody[] bodies)
    {
        foreach (GoapBody body in bodies) body.Call(message);
    }

    static void Validate(params GoapBody[] bodies)
    {
        Send("OnValidate", bodies);
        EditorApplication.CallbackFunction due = EditorApplication.delayCall;
        EditorApplication.delayCall = null;
        due?.Invoke();
    }

    T Spawn<T>(string id = null)
        where T : GoapBody, new()
    {
        T body = Place<T>("Clone");
        Send("OnEnable", body);
        if (id != null) body.SaveId = id;
        return body;
    }

    void Play(int seconds)
    {
        for (int i = 0; i < seconds; ++i) scene.Stage.Advance(1);
    }

    string Quit()
    {
        string save = scene.Stage.Crowd.Save();
        StartGame();
        return save;
    }

    string Restore(string save) => string.Join("\n", scene.Stage.Crowd.Restore(save));

    [Test]
    public void EachBodyGetsItsOwnStateWhateverTheOrderOfEnabling()
    {
        Worker a = Place<Worker>("A"), b = Place<Worker>("B");
        Build();
        Send("OnEnable", a, b);
        a.Wood = 100;
        a.Agent.Set(a.Agent.Type.Domain.Variable("friend"), b.Entity);
        scene.Stage.World.SetSquad(a.Entity, 3);
        string save = Quit();

        b = Place<Worker>("B");
        a = Place<Worker>("A");
        Build();
        Send("OnEnable", b, a);
        Assert.AreEqual("", Restore(save));
        Assert.AreEqual(new[] { 100, 0 }, new[] { a.Wood, b.Wood });
        Entity friend = (Entity)a.Agent[a.Agent.Type.Domain.Variable("friend")];
        Assert.AreSame(b, scene.Stage.Find<Worker>(friend));
        Assert.DoesNotThrow(() => scene.Stage.World.Promote(a.Entity));
    }

    [Test]
    public void TheEditorKeepsAnIdThroughRenamesAndGivesCopiesTheirOwn()
    {
        GoapBody original = Place<GoapBody>("A");
        Validate(original);
        string id = original.SaveId;
        CollectionAssert.Contains(EditorUtility.Dirty, original);

        GoapBody duplicate = Place<GoapBody>("A"), elsewhere = Place<GoapBody>("A", "copy.unity");
        GoapBody prefab = Place<GoapBody>("A", null), opened = Place<GoapBody>("A", "preview");
        duplicate.goapSaveId = elsewhere.goapSaveId = prefab.goapSaveId = opened.goapSaveId = id;
        original.transform.name = "Renamed";
        Validate(duplicate, elsewhere, prefab, opened, original);
        Assert.AreEqual(id, original.SaveId);
        CollectionAssert.AllItemsAreUnique(new[] { "", id, duplicate.SaveId, elsewhere.SaveId });
        Assert.AreEqual("", prefab.SaveId + opened.SaveId);
    }

    [Test]
    public void ACloneDoesNotTakeTheIdOfItsInactiveOriginal()
    {
        Worker original = Place<Worker>("A");
        Build();
        string id = original.SaveId;
        Worker clone = Place<Worker>("A(Clone)");
        clone.goapSaveId = id;
        Send("OnEnable", clone, original);
        Assert.AreEqual(new[] { id, "#1" }, new[] { original.SaveId, clone.SaveId });
        Assert.Throws<ArgumentException>(() => clone.SaveId = id);
    }

    [Test]
    public void SpawnedBodiesFindTheirAgentsBeforeOrAfterTheRestore()
    {
        Spawn<Worker>("ann\nlee").Wood = 1;
        Spawn<Worker>().Wood = 2;
        Worker bob = Spawn<Worker>();
        bob.Wood = 3;
        bob.SaveId = "bob";
        string save = Quit();

        bob = Spawn<Worker>("bob");
        StringAssert.Contains("waits for its body", Restore(save));
        Assert.AreEqual(3, bob.Wood);
        Play(8);
        save = Quit();

        scene.Stage.AddType(Place<Worker>("Prefab", null));
        Restore(save);
        Assert.AreEqual(0, Spawn<Worker>().Wood);
        List<Worker> workers = scene.Stage.GetAbsent().Keys.Select(Spawn<Worker>).ToList();
        Play(4);
        CollectionAssert.AreEquivalent(new[] { 2, 3, 6 }, workers.Select(worker => worker.Wood));
        Assert.IsEmpty(scene.Stage.GetAbsent());
    }

    [Test]
    public void BodiesWithoutIdsGoByOrderAndSaySo()
    {
        Spawn<Worker>().Wood = 5;
        string save = Quit();
        Worker worker = Spawn<Worker>();
        StringAssert.Contains("give it a SaveId", Restore(save));
        Assert.AreEqual(5, worker.Wood);
        StringAssert.Contains("give it a SaveId", Debug.Warnings.Single());
    }

    [Test]
    public void ASaveWithoutIdsOpensWholeAndHasThemFromThenOn()
    {
        // A tree was entity 1, and B had been disabled and enabled again.
        var old = new Crowd(scene.Stage.Instance);
        AgentType type = TypeNamed(nameof(Worker), scene.Stage.Instance);
        Agent first = old.Add(type, (Entity)2);
        first.Set(type.Domain.Fact("wood"), 100);
        first.Set(type.Domain.Variable("friend"), (Entity)1);
        old.Add(type, (Entity)4).Set(type.Domain.Fact("wood"), 7);
        string save = old.Save();

        foreach (bool hasIds in new[] { false, true })
        {
            GoapBody tree = Place<GoapBody>("Tree");
            Worker a = Place<Worker>("A"), b = Place<Worker>("B");
            Build();
            Send("OnEnable", hasIds ? new[] { b, a, tree } : new[] { tree, a, b });
            scene.Stage.World.SetSquad(a.Entity, 3);
            Assert.AreEqual(!hasIds, Restore(save).Contains("the save has no ids"));
            Assert.AreEqual(new[] { 100, 7 }, new[] { a.Wood, b.Wood });
            Assert.AreEqual(tree.Entity, (Entity)a.Agent[a.Agent.Type.Domain.Variable("friend")]);
            Assert.DoesNotThrow(() => scene.Stage.World.Promote(a.Entity));
            save = Quit();
        }
    }

    [Test]
    public void ABodyThatIsNewStartsAfreshAndOneOfAnotherClassKeepsItsFacts()
    {
        Spawn<Worker>("ann").Wood = 9;
        string save = Quit();
        Worker ann = Spawn<Foreman>("ann"), bob = Spawn<Worker>("bob");
        bob.Wood = 4;
        string notes = Restore(save);
        StringAssert.Contains("(\"bob\") is not in the save", notes);
        StringAssert.Contains("\"ann\" is no longer of the type \"Worker\"", notes);
        Assert.AreEqual(new[] { 9, 0 }, new[] { ann.Wood, bob.Wood });
        Assert.AreEqual(2, scene.Stage.Crowd.GetAgents().Count);
    }

    [Test]
    public void DisablingPausesAndDestroyingRemoves()
    {
        Worker worker = Spawn<Worker>(), foreman = Spawn<Foreman>();
        Agent agent = worker.Agent;
        Play(6);
        foreman.Agent.Pause();
        Send("OnDisable", worker, foreman);
        Play(100);
        Send("OnEnable", worker, foreman);
        Play(2);
        Assert.AreEqual(agent, worker.Agent);
        Assert.AreEqual(new[] { 2, 1 }, new[] { worker.Wood, foreman.Wood });

        Object.DestroyImmediate(worker);
        Assert.AreEqual(1, scene.Stage.Crowd.GetAgents().Count);
        Object.DestroyImmediate(foreman);
        Play(1);
        Assert.AreEqual(0, scene.Stage.Crowd.GetAgents().Count);
    }

    [Test]
    public void AnAgentThatWasSavedDisabledGoesOnWhenItsInactiveObjectIsEnabled()
    {
        Worker worker = Spawn<Worker>("ann");
        worker.Wood = 3;
        Send("OnDisable", worker);
        string save = Quit();
        worker = Place<Worker>("Ann");
        worker.SaveId = "ann";
        Restore(save);
        Play(100);
        Send("OnEnable", worker);
        Play(4);
        Assert.AreEqual(4, worker.Wood);
    }

    [Test]
    public void ACallbackMayDisableAndSpawnBodies()
    {
        Worker first = Spawn<Worker>(), second = Spawn<Worker>(), third = null;
        sense = context =>
        {
            sense = null;
            Send("OnDisable", first, second);
            third = Spawn<Worker>("new");
        };
        Play(9);
        Assert.AreEqual(new[] { 0, 0, 2 }, new[] { first.Wood, second.Wood, third.Wood });
        Assert.AreEqual(3, scene.Stage.Crowd.GetAgents().Count);
    }

    class Mortal : GoapAgent
    {
        class Chop : GoapAction
        {
            public Stage Stage;
            public Chop() : base("chop") { }

            protected override bool OnOutcome(Context context)
            {
                Send("OnDisable", Stage.Find<Mortal>(context.Entity));
                return true;
            }
        }

        protected override void ConfigureType(Stage stage, AgentTypeOptions options)
        {
            options.Actions.Add(new Chop { Stage = stage });
        }
    }

    [Test]
    public void AnAgentThatDisablesItsOwnBodyDoesNoMoreOfACatchUp()
    {
        Send("OnEnable", new Mortal { crowd = scene, goapDomain = new TextAsset(Content) });
        Assert.AreEqual("chop x1\n", scene.Stage.CatchUp(100).ToString());
    }

    // The library throws in C++ for a handle that is gone, and a WebGL build may not catch that.
    [Test]
    public void TheStageForgetsAnAgentThatTheGameDisposes()
    {
        Worker worker = Spawn<Worker>();
        worker.Agent.Dispose();
        Assert.AreEqual(default(Agent), worker.Agent);
        Send("OnDisable", worker);
        Send("OnEnable", worker);
        Play(4);
        Assert.AreEqual(1, worker.Wood);
    }

    [Test]
    public void AHandlerThatThrowsCostsNoEvent()
    {
        Spawn<Worker>();
        var kinds = new List<EventKind>();
        scene.Stage.Happened += happened =>
        {
            kinds.Add(happened.Kind);
            if (kinds.Count == 1) throw new InvalidOperationException();
        };
        Assert.Throws<InvalidOperationException>(() => Play(1));
        CollectionAssert.Contains(kinds, EventKind.StepStarted);
    }

    [Test]
    public void BodiesSpawnedAfterAReloadHaveTheNewType()
    {
        Spawn<Worker>();
        AgentType changed = TypeNamed(nameof(Worker), scene.Stage.Instance);
        scene.Stage.Crowd.Reload(changed);
        Assert.AreSame(changed, Spawn<Worker>().Agent.Type);
    }
}
}
