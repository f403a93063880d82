// A frame of 10,000 agents from C#, through the bulk calls, beside the same frame from C++.
// A frame writes one fact of every agent, of which a hundredth change; updates; and reads the
// events.

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Runtime.InteropServices;
using Goap;

sealed class FrameBench
{
    const int Count = 10000, Rounds = 41, FramesInRound = 50;
    const string Workers = @"
facts: {wood: 0, gold: 0, threat: 0, pace: 0}
actions:
  chop: {duration: 1 + pace * 0.02, needs: [threat < 5], effects: [wood += 1]}
  sell: {duration: 2, needs: [wood >= 3], effects: [wood -= 3, gold += 5]}
goals:
  earn: {wants: [gold >= old(gold) + 5]}
";

    [DllImport("goap_cpp_frames")]
    static extern IntPtr CreateFrames(string domain, int count, int walking);
    [DllImport("goap_cpp_frames")]
    static extern long PlayFrames(IntPtr frames, int count);
    [DllImport("goap_cpp_frames")]
    static extern void DestroyFrames(IntPtr frames);

    readonly World world;
    readonly Crowd crowd;
    readonly AgentList agents;
    readonly bool walking;
    readonly Id threat;
    readonly Entity[] entities = new Entity[Count];
    readonly long[] threats = new long[Count];
    readonly Vec3[] positions = new Vec3[Count];
    readonly List<AgentEvent> events = new List<AgentEvent>();
    int frame;

    FrameBench(Instance goap, bool walking)
    {
        this.walking = walking;
        world = new World(goap);
        crowd = new Crowd(goap, new CrowdOptions { World = world });
        agents = new AgentList(goap);
        Domain domain = Domain.Parse(goap, Workers);
        threat = domain.Fact("threat");
        var options = new AgentTypeOptions();
        if (walking) options.Actions.Add(new GoapAction("chop") { Range = 1 });
        var type = new AgentType(domain, options);
        for (int i = 0; i < Count; ++i)
        {
            entities[i] = (Entity)(i + 1);
            world.Add(new Body { Entity = entities[i], Position = new Vec3(i % 100, 0, i / 100) });
            agents.Add(crowd.Add(type, entities[i]));
            agents[i].Set(domain.Fact("pace"), i % 50);
            if (walking) agents[i].SetCheck(domain.Action("chop"), Check.At(new Vec3(1e4f, 0, 0)));
        }
    }

    // Returns a sum over what it read, by which both sides are known to play the same frames.
    long Play(int frames)
    {
        long sum = 0;
        for (int end = frame + frames; frame < end; ++frame)
        {
            for (int i = 0; i < threats.Length; ++i) threats[i] = (frame + i) / 100 % 2;
            agents.Set(threat, threats);
            crowd.Advance(0.02);
            crowd.Drain(events);
            foreach (AgentEvent happened in events) sum += (long)happened.Entity;
            if (!walking) continue;
            world.GetPositions(entities, positions, Count);
            sum += (long)(positions[0].X * 1000);
        }
        return sum;
    }

    static void Compare(string name, bool walking)
    {
        IntPtr cpp = CreateFrames(Workers, Count, walking ? 1 : 0);
        var ours = new List<double>();
        var theirs = new List<double>();
        using (var goap = new Instance())
        {
            var csharp = new FrameBench(goap, walking);
            for (int round = 0; round < Rounds; ++round)
            {
                long sum = Time(() => csharp.Play(FramesInRound), ours);
                if (sum != Time(() => PlayFrames(cpp, FramesInRound), theirs))
                {
                    throw new InvalidOperationException(
                        $"{name}: the sides differ in round {round}.");
                }
            }
        }
        DestroyFrames(cpp);
        var ratios = new List<double>();
        for (int round = 0; round < Rounds; ++round) ratios.Add(ours[round] / theirs[round]);
        Console.WriteLine(
            $"{name}: C# {Median(ours):F0} us, C++ {Median(theirs):F0} us, ratio {Median(ratios):F2}");
    }

    static long Time(Func<long> play, List<double> microsecondsOfFrames)
    {
        Stopwatch watch = Stopwatch.StartNew();
        long sum = play();
        microsecondsOfFrames.Add(watch.Elapsed.TotalMilliseconds * 1000 / FramesInRound);
        return sum;
    }

    static double Median(List<double> numbers)
    {
        numbers.Sort();
        return numbers[numbers.Count / 2];
    }

    static void Main()
    {
        Compare("All walk, and their positions are read", walking: true);
        Compare("Most wait for a step to end", walking: false);
    }
}
