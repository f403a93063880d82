using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using NUnit.Framework;

namespace Goap.Tests
{
public class SafetyTests : Fixture
{
    static Chop ThrowingOnceIn(string place, List<string> calls) => new Chop {
        Hook =
            what =>
        {
            calls.Add(what);
            if (what == place && calls.Count(call => call == place) == 1)
            {
                throw new InvalidOperationException(place);
            }
        },
    };

    [TestCase("start")]
    [TestCase("update")]
    public void AnExceptionFailsTheStepAndComesOutOfTheUpdate(string place)
    {
        var calls = new List<string>();
        Agent agent = crowd.Add(TypeWith(ThrowingOnceIn(place, calls)));
        var thrown = Assert.Throws<InvalidOperationException>(() => Play(1));
        StringAssert.Contains(nameof(ThrowingOnceIn), thrown.StackTrace);
        Assert.AreEqual("stop Failed", calls[calls.IndexOf(place) + 1]);
        Assert.AreEqual(Reason.Failed, Drain(EventKind.StepFailed).Single().Reason);
        Play(5);
        Assert.Greater(Wood(agent), 0);
    }

    [Test]
    public void AnExceptionInACheckMakesTheActionUnavailable()
    {
        crowd.Add(TypeWith(ThrowingOnceIn("check", new List<string>())));
        Assert.Throws<InvalidOperationException>(() => Play(1, elapsed: 0.1));
        Assert.AreEqual(1, Drain(EventKind.NoPlan).Count);
    }

    [TestCase(1)]
    [TestCase(4)]
    public void NoExceptionIsLostAndOtherAgentsGoOn(int threads)
    {
        Id gold = domain.Fact("gold");
        crowd = new Crowd(goap, new CrowdOptions { Threads = threads });
        var type = new AgentType(domain, new AgentTypeOptions {
            Sense =
                context =>
            {
                if ((int)context.Entity % 100 == 0) throw new InvalidOperationException();
                context[gold] = 1;
            },
        });
        Agent[] agents =
            Enumerable.Range(1, 1000).Select(i => crowd.Add(type, (Entity)i)).ToArray();
        Assert.AreEqual(10, Assert.Throws<AggregateException>(() => Play(1)).InnerExceptions.Count);
        Assert.AreEqual(990, agents.Sum(agent => (long)agent[gold]));
    }

    [Test]
    public void WhatIsDisposedThrowsAndCanBeDisposedAgain()
    {
        Agent agent = crowd.Add(new AgentType(domain));
        Id wood = domain.Fact("wood");
        domain.Dispose();
        Play(4);
        Assert.AreEqual(1, (long)agent[wood]);
        AssertRefused(Status.BadHandle, () => domain.Fact("wood"));
        crowd.Dispose();
        AssertRefused(Status.BadHandle, () => agent.Wake());
        AssertRefused(Status.BadHandle, () => default(Agent).Wake());
        agent.Dispose();
        goap.Dispose();
        Assert.Throws<ObjectDisposedException>(() => crowd.Advance(1));
        crowd.Dispose();
    }

    [Test]
    public void AnObjectOfADisposedInstanceIsNoObjectOfTheNext()
    {
        var type = new AgentType(domain);
        Close();
        Open();
        new AgentType(domain);
        AssertRefused(Status.BadHandle, () => crowd.Add(type));
    }

    [Test]
    public void AnInstanceThatACallbackDisposesLastsUntilTheFrameEnds()
    {
        var calls = new List<string>();
        Action<string> hook = what =>
        {
            goap.Dispose();
            calls.Add(domain.NameOf(domain.Action("chop")) + " " + what);
        };
        crowd.Add(TypeWith(new Chop { Hook = hook }));
        Play(1);
        Assert.Contains("chop update", calls);
        Assert.Throws<ObjectDisposedException>(() => Play(1));
    }

    [Test]
    public void ACatchUpMayDisposeItsCrowdOrItsInstance([Values(false, true)] bool instance)
    {
        IDisposable doomed = instance ? (IDisposable)goap : crowd;
        Action<string> hook = what =>
        {
            if (what == "stop Offline") doomed.Dispose();
        };
        crowd.Add(TypeWith(new Chop { Hook = hook }));
        Play(1);
        Assert.IsEmpty(crowd.CatchUp(100).Tallies);
        Assert.Catch(() => Play(1));
    }

    [Test]
    public void AnAgentThatACallbackDisposesIsStoppedOnce()
    {
        var calls = new List<string>();
        Agent agent = default;
        Action<string> hook = what =>
        {
            calls.Add(what);
            if (what == "start") agent.Dispose();
        };
        agent = crowd.Add(TypeWith(new Chop { Hook = hook }));
        Play(3);
        Assert.AreEqual(new[] { "stop Canceled" }, calls.Where(call => call.StartsWith("stop")));
        AssertRefused(Status.BadHandle, agent.Wake);
    }

    [Test]
    public void ACallbackMayNotAdvanceSaveStopOrTap()
    {
        Agent agent = default;
        TestDelegate[] calls = { () => crowd.Advance(1), () => crowd.CatchUp(1), () => crowd.Save(),
            () => agent.Stop(), () => agent.Reset(), () => agent.Tap(domain.Action("chop")) };
        int refusals = 0;
        Action<string> hook = what =>
        {
            if (what != "start") return;
            refusals = calls.Select(call => AssertRefused(Status.Busy, call)).Count();
        };
        agent = crowd.Add(TypeWith(new Chop { Hook = hook }));
        Play(2);
        Assert.AreEqual(calls.Length, refusals);
        Assert.AreEqual(1, Wood(agent));
    }

    class Priced : GoapAction
    {
        public double Extra;
        public Priced() : base("chop") { }
        protected override Check OnCheck(Context context) => Check.At(default, Extra);
    }

    [TestCase(-5, Result = 11)]
    [TestCase(double.NaN, Result = 0)]
    [TestCase(double.PositiveInfinity, Result = 0)]
    public double ANegativeCostCountsAsZeroAndOneThatIsNoNumberRulesTheActionOut(double cost)
    {
        crowd.Add(TypeWith(new Priced { Extra = cost }));
        Play(1);
        return Drain(EventKind.PlanMade).Sum(made => made.Value);
    }

    class Cursed : GoapAction
    {
        public Id Wood;
        public Cursed() : base("chop") { }

        protected override bool OnOutcome(Context context)
        {
            context[Wood] = 5;
            throw new InvalidOperationException();
        }
    }

    [Test]
    public void AnExceptionInAnOutcomeUndoesItAndComesOutOfTheCatchUp()
    {
        Agent agent = crowd.Add(TypeWith(new Cursed { Wood = domain.Fact("wood") }));
        Assert.Throws<InvalidOperationException>(() => crowd.CatchUp(5));
        Assert.AreEqual(0, Wood(agent));
        Assert.AreEqual(5, agent.Info.Time);
    }

    [Test]
    public void AnExceptionInAStopComesOutOfTheCallThatStoppedIt()
    {
        Agent agent = crowd.Add(TypeWith(ThrowingOnceIn("stop Canceled", new List<string>())));
        Play(1);
        Assert.Throws<InvalidOperationException>(agent.Dispose);
        Assert.IsEmpty(crowd.GetAgents());
    }

    [TestCase(-1)]
    [TestCase(double.NaN)]
    [TestCase(double.PositiveInfinity)]
    public void TimeThatMakesNoSenseIsRefused(double elapsed)
    {
        AssertRefused(Status.BadArgument, () => crowd.Advance(elapsed));
        Assert.AreEqual(1, crowd.Advance(1).Time);
    }

    [Test]
    public void CallbacksOutliveTheGamesReferencesToThem()
    {
        Agent agent = crowd.Add(TypeWith(new Chop()));
        for (int frame = 0; frame < 10; ++frame)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Play(1);
        }
        Assert.AreEqual(5, Wood(agent));
    }

    [Test]
    public void AnAbandonedInstanceIsCollectedThoughItHasCallbacks()
    {
        WeakReference abandoned = null;
        // Mono keeps whatever a live thread's stack might point to.
        var thread = new Thread(() =>
                                {
                                    var instance = new Instance();
                                    var options = new AgentTypeOptions { Actions = { new Chop() } };
                                    new Crowd(instance).Add(
                                        new AgentType(Domain.Parse(instance, Woodcutter), options));
                                    abandoned = new WeakReference(instance);
                                });
        thread.Start();
        thread.Join();
        for (int tries = 0; tries < 100 && abandoned.IsAlive; ++tries)
        {
            Thread.Sleep(tries);
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        Assert.IsFalse(abandoned.IsAlive);
    }

    class Thief : GoapAction
    {
        public Field Stolen;
        public Thief() : base("chop") { }
        public Field Declare() => Remember("late", 0);
        protected override void OnStart(Context context) => context[Stolen] = 1;
    }

    [Test]
    public void AFieldServesOnlyTheBehaviorThatDeclaredItInTime()
    {
        var thief = new Thief { Stolen = new Thief().Declare() };
        crowd.Add(TypeWith(thief));
        Assert.Throws<InvalidOperationException>(() => thief.Declare());
        var thrown = Assert.Throws<AggregateException>(() => Play(1, elapsed: 0.1));
        Assert.IsInstanceOf<ArgumentException>(thrown.InnerException);
    }
}
}
