using System.Collections.Generic;

namespace Goap
{
/// <summary>Times are seconds.</summary>
public sealed class AgentTypeOptions
{
    /// <summary>By which crowds and their saves know the type.</summary>
    public string Name { get; set; } = "agent";
    /// <summary>
    /// The code for the domain's actions of the same names. Those that the domain was built from
    /// need not be listed.
    /// </summary>
    public List<GoapAction> Actions { get; } = new List<GoapAction>();
    /// <summary>The facts that the game owns. Online, no effect changes them.</summary>
    public List<string> Sensed { get; } = new List<string>();
    /// <summary>Runs at the start of each of an agent's frames.</summary>
    public Sense Sense { get; set; }
    public List<Sensor> Sensors { get; } = new List<Sensor>();
    public List<Sight> Sights { get; } = new List<Sight>();
    public Memory Memory { get; set; }
    public SquadMember SquadMember { get; set; }
    /// <summary>Needed by sights, squads, an action's `Tags` and reservations.</summary>
    public World World { get; set; }
    /// <summary>Needed by a domain that has kinds. Their world is then the type's.</summary>
    public Objects Objects { get; set; }
    /// <summary>The board from which its agents take shares of jobs.</summary>
    public JobBoard Jobs { get; set; }
    /// <summary>
    /// The tree, machine or registered behavior that an agent runs, or one for each level of
    /// detail, with commas. By default it pursues its most urgent goal.
    /// </summary>
    public string Root { get; set; }
    /// <summary>What it runs while there is no goal to take up.</summary>
    public string Idle { get; set; }
    /// <summary>By how much a priority must exceed the current goal's to interrupt it.</summary>
    public double Margin { get; set; }
    /// <summary>World units a second.</summary>
    public float Speed { get; set; } = 1;
    public Mode Mode { get; set; }
    /// <summary>The budget of one search.</summary>
    public long Expansions { get; set; } = 4000000;
    /// <summary>How soon a check that failed runs again, and any check during a walk.</summary>
    public double CheckRetry { get; set; } = 1;
    /// <summary>An action's wait after its second failure in a row. It then doubles.</summary>
    public double BackOffFirst { get; set; } = 1;
    public double BackOffMax { get; set; } = 60;
    /// <summary>How fast failures are forgiven.</summary>
    public double BackOffHalfLife { get; set; } = 120;
    /// <summary>How long an action may wait for what it `Expects`, if no timer brings it.</summary>
    public double BackOffExpects { get; set; } = 10;
}

/// <summary>
/// What all agents of one kind have in common: a domain, and the game's code for it. An action
/// that is probably not set up as it was meant to be gives a warning.
/// </summary>
public sealed unsafe class AgentType : InstanceObject
{
    // A summary needs these even after the domain has been disposed.
    internal readonly uint ActionCount;
    internal readonly Id[] Timers;

    public AgentType(Domain domain, AgentTypeOptions options = null)
        : base(Native.Required(domain, nameof(domain)).Instance)
    {
        Domain = domain;
        options = options ?? new AgentTypeOptions();
        Name = options.Name;
        Objects = options.Objects;
        Jobs = options.Jobs;
        ActionCount = (uint)domain.All(IdKind.Action).Length;
        Timers = domain.All(IdKind.Timer);
        List<GoapAction> actions = domain.Actions.FindAll(
            built => !options.Actions.Exists(given => given?.Name == built.Name));
        actions.AddRange(options.Actions);

        using (Loan loan = Loan.Take())
        {
            var raw = new goap_agent_type_options {
                size = (uint)sizeof(goap_agent_type_options),
                mode = (uint)options.Mode,
                domain = domain.Handle,
                world = options.World?.Handle ?? 0,
                objects = options.Objects?.Handle ?? 0,
                jobs = options.Jobs?.Handle ?? 0,
                expansions = Native.Exact(options.Expansions),
                margin = options.Margin,
                check_retry = Native.ExactTime(options.CheckRetry),
                back_off_first = Native.ExactTime(options.BackOffFirst),
                back_off_max = Native.ExactTime(options.BackOffMax),
                back_off_half_life = Native.ExactTime(options.BackOffHalfLife),
                back_off_expects = Native.ExactTime(options.BackOffExpects),
                speed = Native.Exact(options.Speed),
                actions = (goap_binding*)loan.Array(actions.Count, sizeof(goap_binding)),
                sensors = (goap_sensor*)loan.Array(options.Sensors.Count, sizeof(goap_sensor)),
                sights = (goap_sight*)loan.Array(options.Sights.Count, sizeof(goap_sight)),
                memory = options.Memory != null ? options.Memory.Lend(loan) : null,
                squad_member = options.SquadMember != null ? options.SquadMember.Lend(loan) : null,
                name = loan.Text(options.Name),
                root = loan.Text(options.Root),
                idle = loan.Text(options.Idle),
                sensed = loan.List(options.Sensed),
                user = options.Sense != null ? Instance.User(options.Sense) : default,
                sense = options.Sense != null ? AgentCallbacks.Sense : default,
            };
            foreach (GoapAction action in actions)
            {
                raw.actions[raw.action_count++] = action.Bind(domain.Registry, loan);
            }
            foreach (Sensor sensor in options.Sensors)
            {
                raw.sensors[raw.sensor_count++] = sensor.Lend(Instance, loan);
            }
            foreach (Sight sight in options.Sights)
                raw.sights[raw.sight_count++] = sight.Lend(loan);
            fixed(ulong* handle = &Handle) Check(Native.goap_agent_type_create(Goap, &raw, handle));
        }
        Instance.Types.Add(Handle, this);
        byte* warnings;
        Check(Native.goap_agent_type_warnings(Goap, Handle, &warnings));
        Instance.Announce(Instance.ReadLines(warnings));
    }

    public Domain Domain { get; }
    /// <summary>By which crowds and their saves know it.</summary>
    public string Name { get; }
    /// <summary>Null unless its options had them.</summary>
    public Objects Objects { get; }
    /// <summary>Null unless its options had one.</summary>
    public JobBoard Jobs { get; }
}
}
