using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;

namespace Goap.Tests
{
public class CrowdTests : Fixture
{
    AgentList AddMany(AgentType type, int count)
    {
        var agents = new AgentList(goap);
        for (int i = 1; i <= count; ++i) agents.Add(crowd.Add(type, (Entity)i));
        return agents;
    }

    [Test]
    public void AGameWithoutCallbacksWritesUpdatesDrainsAndReports()
    {
        AgentList agents = AddMany(TypeWith(new GoapAction("chop") { Reported = true }), 3);
        Id chop = domain.Action("chop"), wood = domain.Fact("wood");
        agents.Set(wood, new long[] { 1, 2, 3 });
        agents.SetChecks(chop, new[] { Check.Available, Check.Unavailable, Check.Available });
        Play(1, elapsed: 0.1);
        Report[] reports = Drain(EventKind.Perform)
                               .Select(e => new Report(e.Agent, e.Action, e.Agent == agents[0]))
                               .ToArray();
        Assert.AreEqual(2, reports.Length);
        crowd.Report(reports, reports.Length);
        Play(1, elapsed: 0.1);

        var read = new long[3];
        agents.Get(wood, read);
        Assert.AreEqual(new[] { 2, 2, 3 }, read);
        var infos = new AgentInfo[3];
        agents.GetInfo(infos);
        Assert.AreEqual(new[] { chop, Id.None, chop }, infos.Select(info => info.Action));
        Assert.Throws<ArgumentException>(() => agents.Set(wood, new long[2]));
    }

    [Test]
    public void ASteadyFrameMakesNoGarbage()
    {
        const int Count = 50;
        Id gold = domain.Fact("gold"), wood = domain.Fact("wood");
        AgentList agents =
            AddMany(new AgentType(domain,
                        new AgentTypeOptions {
                            Actions = { new Chop() },
                            Sense = context => context[gold] = (long)context[gold] % 1000,
                        }),
                Count);
        var events = new List<AgentEvent>(20 * Count);
        var values = new long[Count];
        var infos = new AgentInfo[Count];
        var planner = new Planner(domain);
        var request = new Request { Goal = domain.Goal("earn") }.Set(wood, 3);
        var plan = new Plan();
        long seen = 0;
        Action play = () =>
        {
            for (int frame = 0; frame < 100; ++frame)
            {
                agents.Get(wood, values);
                agents.Set(wood, values);
                crowd.Advance(1);
                crowd.Drain(events);
                foreach (AgentEvent e in events) seen += (long)e.Agent[gold] + e.Times;
                agents.GetInfo(infos);
                planner.Find(request, plan);
                domain.NameOf(plan.Steps[0].Action);
            }
        };
        play();
        long before = GC.GetAllocatedBytesForCurrentThread();
        play();
        Assert.AreEqual(0, GC.GetAllocatedBytesForCurrentThread() - before);
        Assert.Greater(seen, 0);

        before = GC.GetAllocatedBytesForCurrentThread();
        GC.KeepAlive(new object());
        Assert.Greater(GC.GetAllocatedBytesForCurrentThread(), before, "the counter is blind");
    }

    [Test]
    public void ACrowdIsSavedRestoredAndGivenNewContent()
    {
        var type = new AgentType(domain);
        AddMany(type, 3);
        Play(10);
        var later = new Crowd(goap);
        later.AddType(type);
        Assert.IsEmpty(later.Restore(crowd.Save()));
        AssertRefused(Status.BadContent, () => later.Restore(crowd.Save().Substring(0, 50)));
        later.Advance(2);
        AgentList agents = later.GetAgents();
        Assert.AreEqual(3, agents.Count);
        Assert.AreEqual(3, Wood(agents[2]));

        domain = Domain.Parse(goap, Woodcutter.Replace("wood += 1", "wood += 2"));
        later.Reload(new AgentType(domain));
        later.Advance(4);
        Assert.AreEqual(5, Wood(agents[2]));
    }

    [Test]
    public void AnAgentSaysWhatItIsDoingWhateverThatIs()
    {
        domain = Domain.Parse(goap, @"
facts: {at: {one_of: [camp, café]}, home: {one_of: [café, camp]}}
actions: {walk: {duration: 4, effects: [at = café]}}
");
        Agent agent = crowd.Add(new AgentType(domain));
        Id at = domain.Fact("at"), home = domain.Fact("home");
        Func<string> line = () =>
            $"{domain.NameOf(agent.Info.Goal)}/{domain.NameOf(agent.Info.Action)} {agent.Info.StepProgress * 100} {agent[at]}";
        Assert.AreEqual("/ 0 camp", line());
        agent.Order(new Goal { Wants = { "at == café" } });
        Play(1);
        Assert.AreEqual("order 1/walk 25 camp", line());
        agent.Set(home, agent[at]);
        Assert.AreEqual("camp", (string)agent[home]);
        Play(4);
        Assert.AreEqual("/ 0 café", line());
        Assert.IsNull(agent.Group);
    }

    [Test]
    public void ASummaryCountsTheStepsOfEachTypeThatTheCrowdStillHas()
    {
        crowd.Add(new AgentType(domain));
        crowd.Reload(new AgentType(domain));
        var other = new AgentType(domain, new AgentTypeOptions { Name = "other" });
        crowd.Add(crowd.AddGroup(other));
        other.Dispose();
        Summary summary = crowd.CatchUp(45);
        Assert.AreEqual("chop x10\nsell x1\nchop x10\nsell x1\n", summary.ToString());
        Assert.AreSame(other, summary.Tallies[3].Type);
    }

    [Test]
    public void AnOptionThatIsZeroIsZero()
    {
        float distance = 0;
        crowd = new Crowd(goap, new CrowdOptions {
            Levels = { new Level { Distance = 10 }, new Level() },
            Distance = entity => distance,
            Hysteresis = 0,
            ReviewEvery = 0,
        });
        Agent agent = crowd.Add(new AgentType(domain));
        Play(1);
        distance = 10.5f;
        Play(1, elapsed: 1e-6);
        Assert.AreEqual(1, agent.Info.Level);
        Assert.Throws<GoapException>(
            () => new AgentType(domain, new AgentTypeOptions { CheckRetry = 0 }));
    }

    [Test]
    public void BudgetsAndLevelsHoldAgentsBack()
    {
        crowd = new Crowd(goap, new CrowdOptions {
            Levels = { new Level { Distance = 2.5f }, new Level { Every = 1 } },
            Distance = entity => (float)entity,
            IgnoredEvents = { EventKind.GoalChosen },
        });
        AgentList agents = AddMany(new AgentType(domain), 5);
        crowd.SetBudget(agents: 1, expansions: 0);
        FrameReport frame = crowd.Advance(0.1);
        Assert.AreEqual(1, frame.Turns);
        Assert.Greater(frame.Waiting, 0);
        Play(10);
        Assert.AreEqual(0, agents[0].Info.Level);
        Assert.AreEqual(1, agents[4].Info.Level);
        Assert.IsEmpty(Drain(EventKind.GoalChosen));
    }

    [Test]
    public void AGroupSharesFactsAndTimers()
    {
        var builder = new DomainBuilder(goap);
        builder.AddWhole("wood", shared: true);
        builder.AddTimer("growth", every: 2, effects: "wood += 1", shared: true);
        builder.AddChannel("alarm");
        builder.AddMood("fear", raisedBy: "on alarm", halfLife: 5);
        domain = builder.Build();
        Group group = crowd.AddGroup(new AgentType(domain));
        Agent first = crowd.Add(group), second = crowd.Add(group);
        first.Add(domain.Fact("wood"), 10);
        first.Send(domain.Channel("alarm"));
        Play(5);
        Assert.AreEqual(12, Wood(second));
        Assert.AreEqual(0.5, (double)first[domain.Mood("fear")], 1e-9);
        Assert.AreEqual(0, (double)second[domain.Mood("fear")]);
    }
}
}
