using System;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;

namespace Goap.Tests
{
// A scene in play, whose components get their messages from the engine.
public abstract class SceneFixture
{
    protected const string Miner = @"
facts: {ore: 0}
actions: {dig: {duration: 4, effects: [ore += 1]}}
goals: {stock: {wants: [ore >= old(ore) + 1]}}
";
    protected const string Visitor = @"
facts: {visits: 0}
kinds: {well: {}}
actions: {visit: {at: well, duration: 1, effects: [visits += 1]}}
goals: {once: {wants: [visits >= 1]}}
";

    GameObject root;

    // It is another object after a reload.
    protected GoapCrowd Scene => root.GetComponent<GoapCrowd>();

    [SetUp]
    public void StartEngine() => Engine.Start();

    [TearDown]
    public void QuitEngine() => Engine.Quit();

    protected T Open<T>(Action<T> prepare = null)
        where T : GoapCrowd
    {
        root = new GameObject("Scene");
        T crowd = root.AddComponent<T>();
        crowd.tags = new[] { "well", "rock", "rubble" };
        prepare?.Invoke(crowd);
        return crowd;
    }

    protected T Spawn<T>(string name, Action<T> prepare)
        where T : GoapBody
    {
        var spawned = new GameObject(name);
        spawned.SetActive(false);
        spawned.transform.parent = root.transform;
        T body = spawned.AddComponent<T>();
        body.SaveId = name;
        prepare(body);
        spawned.SetActive(true);
        return body;
    }

    protected GoapAgent Hire(string name, TextAsset domain) => Spawn<GoapAgent>(
        name, agent => agent.goapDomain = domain);

    protected GoapBody Put(string tag, Vector3 position)
    {
        return Spawn<GoapBody>(tag, body =>
                                    {
                                        body.tags = new[] { tag };
                                        body.transform.position = position;
                                    });
    }

    protected List<Reason> WatchFailures()
    {
        var reasons = new List<Reason>();
        Scene.Stage.Happened += happened =>
        {
            if (happened.Kind == EventKind.StepFailed) reasons.Add(happened.Reason);
        };
        return reasons;
    }

    protected static TextAsset Asset(string text, string name = "worker") => new TextAsset(
        text) { name = name };

    protected static long Read(GoapAgent agent, string fact) => (long)agent.Agent.Evaluate(fact);

    protected static void AssertNear(Vector3 expected, Vector3 actual, float within = 1e-3f)
    {
        Assert.Less((expected - actual).magnitude, within, $"{actual} is not {expected}");
    }
}
}
