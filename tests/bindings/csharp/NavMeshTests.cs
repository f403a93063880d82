using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;

namespace Goap.Tests
{
// The well is 8 away in a straight line, and 10 around the corner of a wall.
public class NavMeshTests : SceneFixture
{
    static readonly Vector3 Corner = new Vector3(4, 0, 3), Well = new Vector3(8, 0, 0);
    // One short of the well, on the second leg.
    static readonly Vector3 Rim = new Vector3(7.2f, 0, 0.6f);

    GoapBody well;
    GoapAgent walker;
    NavMeshAgent legs;
    List<Reason> failures;

    Vector3 Position => walker.transform.position;

    class Distant : GoapCrowd
    {
        protected override void Configure(WorldOptions world, CrowdOptions crowd)
        {
            crowd.Levels.Add(new Level { Offline = true });
        }
    }

    void Build<T>(string domain = Visitor)
        where T : GoapCrowd
    {
        NavMesh.Nearest = point => new Vector3(point.x, 0, point.z);
        NavMesh.Route = (from, to) => from.x < Corner.x ? new[] { Corner, to } : new[] { to };
        Open<T>(crowd => crowd.moveByNavMesh = true);
        well = Put("well", Well);
        walker = Hire("ann", Asset(domain));
        legs = walker.gameObject.AddComponent<NavMeshAgent>();
        failures = WatchFailures();
    }

    void Build() => Build<GoapCrowd>();

    void Pass(double seconds, bool offline)
    {
        if (offline)
            Scene.Stage.CatchUp(seconds);
        else
            Engine.Play(seconds);
    }

    void AssertArrivesAfter(double seconds, bool offline)
    {
        Pass(seconds + 0.9, offline);
        Assert.AreEqual(0, Read(walker, "visits"));
        Pass(1, offline);
        Assert.AreEqual(1, Read(walker, "visits"));
        Assert.IsEmpty(failures);
    }

    [Test]
    public void ItGoesAroundAtItsTypesSpeedAndStopsAtTheRange([Values(false, true)] bool offline)
    {
        Build();
        legs.stoppingDistance = 5;
        legs.baseOffset = 0.5f;
        walker.transform.position = Vector3.up * 0.5f;
        AssertArrivesAfter(9, offline);
        Engine.Play(3);
        AssertNear(Rim + Vector3.up * 0.5f, Position, within: 0.07f);
        Assert.AreEqual(offline ? 0 : 1, legs.Requests);
    }

    [Test]
    public void ACatchUpTakesOverAJourneyAndGivesItBack()
    {
        Build();
        Engine.Play(2);
        Pass(4, offline: true);
        Engine.Frame(1 / 16f);
        AssertNear(new Vector3(4.7f, 0, 2.5f), Position, within: 0.2f);
        AssertArrivesAfter(3.2, offline: false);
    }

    [Test]
    public void AnAgentAtAnOfflineLevelKeepsToTheMesh()
    {
        Build<Distant>();
        AssertArrivesAfter(9, offline: false);
        AssertNear(Rim, Position);
    }

    [Test]
    public void AMovingTargetDoesNotStarveASlowSearch()
    {
        Build();
        legs.SearchFrames = 20;
        for (int frame = 0; frame < 30 * 16; ++frame)
        {
            well.transform.position = Well + Vector3.forward * (frame / 64f);
            Engine.Frame(1 / 16f);
        }
        Assert.AreEqual(1, Read(walker, "visits"));
        Assert.Less(legs.Requests, 20);
    }

    [Test]
    public void APathThatIsCutShortIsTakenUpAgain([Values(false, true)] bool offline)
    {
        Build();
        NavMesh.Route = (from, to) => new[] { from.x < 3.9f ? Corner : to };
        AssertArrivesAfter(offline ? 9 : 9.25, offline);
    }

    [Test]
    public void AWayThatEndsOutOfRangeIsBlocked([Values(false, true)] bool offline)
    {
        Build();
        NavMesh.Route = (from, to) => new[] { Corner };
        Pass(8, offline);
        Assert.AreEqual(0, Read(walker, "visits"));
        AssertNear(Corner, Position, within: 0.07f);
        if (!offline) Assert.AreEqual(Reason.Blocked, failures.First());
    }

    [Test]
    public void ATargetBesideTheMeshIsReachedFromItsEdge([Values(false, true)] bool offline)
    {
        Build();
        NavMesh.Nearest = point => new Vector3(Math.Min(point.x, 7.03f), 0, point.z);
        AssertArrivesAfter(9, offline);
    }

    [Test]
    public void WithoutAWayItIsBlockedWhereItStands(
        [Values("invalid", "disabled", "off the mesh")] string cause,
        [Values(false, true)] bool offline)
    {
        Build();
        if (cause == "invalid") NavMesh.Route = (from, to) => null;
        if (cause == "disabled") legs.enabled = false;
        if (cause == "off the mesh") NavMesh.Nearest = point => Well;
        Pass(30, offline);
        Engine.Play(30);
        Assert.AreEqual(new[] { Reason.Blocked }, failures.Distinct());
        Assert.AreEqual(Vector3.zero, Position);
        Assert.AreEqual(cause == "off the mesh" ? 1 : 0, Debug.Warnings.Count);
    }

    [Test]
    public void ItIsNotStoppedInTheMiddleOfALink()
    {
        Build();
        Engine.Play(8);
        legs.isOnOffMeshLink = true;
        Engine.Play(4);
        Assert.AreEqual(0, Read(walker, "visits"));
        legs.isOnOffMeshLink = false;
        AssertArrivesAfter(0, offline: false);
    }

    [Test]
    public void ItStandsStillWhenItsAgentDoes(
        [Values("pause", "disable", "restore", "dispose", "lose target")] string cause)
    {
        Build();
        walker.Agent.Pause();
        string save = Scene.Stage.Crowd.Save();
        walker.Agent.Resume();
        Engine.Play(2);
        if (cause == "pause") walker.Agent.Pause();
        if (cause == "disable") walker.enabled = false;
        if (cause == "restore") Scene.Stage.Crowd.Restore(save);
        if (cause == "dispose") walker.Agent.Dispose();
        if (cause == "lose target") well.gameObject.SetActive(false);
        Vector3 stopped = Position;
        Engine.Play(5);
        AssertNear(stopped, Position, within: 0.07f);
    }

    [Test]
    public void ItGoesOnAfterAPauseAndAfterTheGameHasWarpedIt()
    {
        Build();
        Engine.Play(1);
        walker.gameObject.SetActive(false);
        walker.gameObject.SetActive(true);
        Engine.Play(1);
        legs.Warp(Corner);
        AssertArrivesAfter(4, offline: false);
    }

    [Test]
    public void ABodyWithoutTheComponentGoesStraight()
    {
        Build();
        UnityEngine.Object.DestroyImmediate(legs);
        AssertArrivesAfter(7, offline: false);
        AssertNear(new Vector3(7, 0, 0), Position);
        AssertNear(Vector3.right, walker.Facing);
    }

    [Test]
    public void ItWandersOnlyToPointsThatItCanReach()
    {
        Build();
        NavMesh.Route = (from, to) => new[] { to.x < 0 ? Vector3.right * -1 : to };
        walker = Spawn<Wanderer>("bob", agent => agent.goapDomain = Asset(
                                            "trees: {roam: {root: {wander: {wait: 0}}}}", "roam"));
        legs = walker.gameObject.AddComponent<NavMeshAgent>();
        for (int frame = 0; frame < 1000; ++frame)
        {
            Engine.Frame(1 / 16f);
            Assert.GreaterOrEqual(Position.x, 0);
        }
        Assert.Greater(legs.Requests, 5);
    }

    class Wanderer : GoapAgent
    {
        protected override void ConfigureType(
            Stage stage, AgentTypeOptions options) => options.Root = "roam";
    }
}
}
