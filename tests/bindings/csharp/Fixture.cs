using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Goap.Tests
{
public abstract class Fixture
{
    protected const string Woodcutter = @"
facts: {wood: 0, gold: 0}
actions:
  chop: {duration: 4, effects: [wood += 1]}
  sell: {duration: 5, needs: [wood >= 10], effects: [wood -= 10, gold += 25]}
goals:
  earn: {wants: [gold >= old(gold) + 25]}
";

    protected Instance goap;
    protected Crowd crowd;
    protected Domain domain;

    [SetUp]
    public void Open()
    {
        goap = new Instance();
        crowd = new Crowd(goap);
        domain = Domain.Parse(goap, Woodcutter);
    }

    [TearDown]
    public void Close() => goap.Dispose();

    protected AgentType TypeWith(GoapAction action) => new AgentType(
        domain, new AgentTypeOptions { Actions = { action } });

    protected long Wood(Agent agent) => (long)agent[domain.Fact("wood")];

    protected List<AgentEvent> Drain(EventKind kind)
    {
        var events = new List<AgentEvent>();
        crowd.Drain(events);
        return events.Where(e => e.Kind == kind).ToList();
    }

    protected void Play(int frames, double elapsed = 1)
    {
        for (int i = 0; i < frames; ++i) crowd.Advance(elapsed);
    }

    protected static string AssertRefused(Status status, TestDelegate call)
    {
        var refusal = Assert.Throws<GoapException>(call);
        Assert.AreEqual(status, refusal.Status, refusal.Message);
        return refusal.Message;
    }
}

// Takes three updates, and tells what happens to it.
public class Chop : GoapAction
{
    readonly Field swings;
    public Action<string> Hook = what =>
    { };

    public Chop() : base("chop") => swings = Remember("swings", 0);

    protected override Check OnCheck(Context context)
    {
        Hook("check");
        return Check.Available;
    }

    protected override void OnStart(Context context) => Hook("start");

    protected override Progress OnUpdate(Context context)
    {
        Hook("update");
        context[swings] = (long)context[swings] + 1;
        return (long)context[swings] == 3 ? Progress.Success : Progress.Running;
    }

    protected override void OnStop(Context context, Reason reason) => Hook(
        reason == Reason.Succeeded ? "stop" : "stop " + reason);
}
}
