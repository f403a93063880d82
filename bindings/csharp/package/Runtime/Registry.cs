using System.Collections.Generic;

namespace Goap
{
/// <summary>
/// The behaviors that trees, machines and actions can name. It has the stock ones.
/// </summary>
public sealed unsafe class Registry : InstanceObject
{
    readonly Dictionary<GoapAction, string> performers = new Dictionary<GoapAction, string>();

    /// <param name="world">For stock behaviors that look for entities or test the terrain.</param>
    /// <param name="striker">For the stock behavior `attack`.</param>
    public Registry(Instance instance, World world = null, IStriker striker = null) : base(instance)
    {
        var options = new goap_registry_options {
            size = (uint)sizeof(goap_registry_options),
            flags = Native.GOAP_STOCK,
            world = world?.Handle ?? 0,
            user = striker != null ? instance.User(striker) : default,
            strike = striker != null ? AgentCallbacks.Strike : default,
        };
        fixed(ulong* handle = &Handle) Check(Native.goap_registry_create(Goap, &options, handle));
    }

    public void Add(Behavior behavior) => Add(
        Native.Required(behavior, nameof(behavior)), behavior.Name);

    public void Add(string name, Condition condition)
    {
        using (Loan loan = Loan.Take())
        {
            var options = new goap_behavior_options {
                size = (uint)sizeof(goap_behavior_options),
                flags = Native.GOAP_CONDITION,
                name = loan.Text(name),
                user = Instance.User(Native.Required(condition, nameof(condition))),
                update = AgentCallbacks.Test,
            };
            Check(Native.goap_registry_add(Goap, Handle, &options));
        }
    }

    // An action's own name may be taken: by a stock behavior, or by another type's action.
    internal string AddPerformer(GoapAction action)
    {
        if (performers.TryGetValue(action, out string name)) return name;
        name = "perform_" + action.Name;
        for (int i = 2; performers.ContainsValue(name); ++i) name = $"perform_{action.Name}_{i}";
        Add(action, name);
        return performers[action] = name;
    }

    void Add(Behavior behavior, string name)
    {
        using (Loan loan = Loan.Take())
        {
            goap_behavior_options options = behavior.Describe(Instance, name, loan);
            Check(Native.goap_registry_add(Goap, Handle, &options));
        }
    }
}
}
