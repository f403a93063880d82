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
        Assert.Throws<ObjectDisposedException>(() => crowd.Update(1));
        crowd.Dispose();
    }

    [Test]
    public void ACallbackMayDisposeTheInstance()
    {
        crowd.Add(TypeWith(new Chop { Hook = what => goap.Dispose() }));
        Play(1);
        Assert.Throws<ObjectDisposedException>(() => Play(1));
    }

    [Test]
    public void ACallbackMayNotUpdateItsCrowd()
    {
        crowd.Add(TypeWith(new Chop { Hook = what => crowd.Update(1) }));
        AssertRefused(Status.Busy, () => Play(1, elapsed: 0.1));
    }

    [TestCase(-1)]
    [TestCase(double.NaN)]
    [TestCase(double.PositiveInfinity)]
    public void TimeThatMakesNoSenseIsRefused(double elapsed)
    {
        AssertRefused(Status.BadArgument, () => crowd.Update(elapsed));
        Assert.AreEqual(1, crowd.Update(1).Time);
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
