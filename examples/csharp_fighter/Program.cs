// The idle fighter in C#. It prints what `idle_fighter --all` does.
// usage: mono csharp_fighter.exe [--collect]    which forces a garbage collection between frames

using System;
using System.Collections.Generic;
using System.Globalization;
using Goap;

namespace IdleFighter
{
static class Program
{
    const int Waves = 50;
    const double Frame = 0.02, TimeLimit = 2 * 3600;

    static int Main(string[] arguments)
    {
        bool collects = arguments.Length == 1 && arguments[0] == "--collect";
        if (arguments.Length > 0 && !collects) return Fail("usage: csharp_fighter.exe [--collect]");
        using (var goap = new Instance()) return Play(goap, collects);
    }

    static int Play(Instance goap, bool collects)
    {
        var arena = new Arena();
        var world = new World(
            goap, new WorldOptions { Axes = Axes.XY, Tags = { "enemy" }, Entities = arena });
        var crowd = new Crowd(goap, new CrowdOptions { World = world });
        AgentType type = Fighter.CreateType(arena, world);
        Agent fighter = crowd.Add(type, Arena.Fighter);
        Id flee = type.Domain.Action("flee");

        var events = new List<AgentEvent>();
        for (int cleared = 0; cleared < Waves;)
        {
            arena.Update(Frame);
            if (arena.Health <= 0) return Fail("The fighter fell.");
            double now = crowd.Advance(Frame).Time;
            if (now > TimeLimit) return Fail("The fighter is stuck.");

            crowd.Drain(events);
            foreach (AgentEvent e in events) Print(e.Time, arena, e.ToString(type.Domain));
            if (arena.EnemyCount == 0 && cleared < arena.Wave)
            {
                Print(now, arena,
                    $"== wave {++cleared} is cleared; retreats so far: {fighter[flee]}");
            }
            // A full collection takes a millisecond, so most frames get one of the young objects.
            if (collects) GC.Collect(events.Count > 0 ? GC.MaxGeneration : 0);
        }
        Console.WriteLine($"The fighter lasted all {Waves} waves.");
        return 0;
    }

    static void Print(double time, Arena arena, string what) => Console.WriteLine(
        string.Format(CultureInfo.InvariantCulture, "{0,7:F1} s  health {1,3}  {2}", time,
            Math.Round(arena.Health), what));

    static int Fail(string message)
    {
        Console.Error.WriteLine(message);
        return 1;
    }
}
}
