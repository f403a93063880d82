using System;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;

namespace Goap.Tests
{
public class PauseTests : SceneFixture
{
    static DateTime now;
    readonly List<Summary> summaries = new List<Summary>();
    GameObject miner;

    class Clocked : GoapCrowd
    {
        protected override DateTime UtcNow => now;
    }

    double Clock => miner.GetComponent<GoapAgent>().Agent.Info.Time;

    [SetUp]
    public void PlayASecond()
    {
        now = new DateTime(2030, 1, 1);
        summaries.Clear();
        Open<Clocked>(crowd => crowd.catchUpAfterPause = true).CaughtUp += summaries.Add;
        miner = Hire("ann", Asset(Miner)).gameObject;
        Engine.Send("OnApplicationPause", false);
        Engine.Play(1);
    }

    static void Leave() => Engine.Send("OnApplicationPause", true);

    static void ComeBack(double seconds)
    {
        now = now.AddSeconds(seconds);
        Engine.Send("OnApplicationPause", false);
        Engine.Frame((float)Math.Abs(seconds));
    }

    [Test]
    public void TheTimeAwayCountsOnceAndTheStartIsNoReturn()
    {
        Assert.IsEmpty(summaries);
        Leave();
        ComeBack(3600);
        Assert.AreEqual(3601, Clock);
        Assert.AreEqual("dig x900\n", string.Concat(summaries));
        Engine.Play(1);
        Assert.AreEqual(3602, Clock);
    }

    [Test]
    public void RepeatedMessagesAndAFrameDuringThePauseAddAndLoseNothing()
    {
        Leave();
        now = now.AddSeconds(0.25);
        Engine.Frame(0.25f);
        now = now.AddSeconds(10);
        Leave();
        ComeBack(10);
        ComeBack(0);
        Assert.AreEqual(21.25, Clock);
        Assert.AreEqual(1, summaries.Count);
    }

    [Test]
    public void AClockThatIsSetBackGivesNothing()
    {
        Leave();
        ComeBack(-3600);
        Assert.IsEmpty(summaries);
        Assert.AreEqual(1 + Time.maximumDeltaTime, Clock, 1e-5);
    }

    [Test]
    public void ItIsRealTimeWhateverTheTimeScale([Values(0f, 4f)] float scale)
    {
        Time.timeScale = scale;
        Leave();
        ComeBack(100);
        Assert.AreEqual(101, Clock);
    }

    [Test]
    public void OnlyAnEnabledCrowdThatAsksForItCatchesUp([Values(false, true)] bool asks)
    {
        Assert.IsFalse(new GoapCrowd().catchUpAfterPause);
        Scene.catchUpAfterPause = asks;
        Scene.enabled = !asks;
        Leave();
        ComeBack(3600);
        Assert.Less(Clock, 2);
        Assert.IsEmpty(summaries);
    }

    [Test]
    public void APauseOutlastsAReloadOfTheScripts()
    {
        Leave();
        Engine.ReloadScripts();
        ComeBack(60);
        Assert.AreEqual(61, Clock);
    }
}
}
