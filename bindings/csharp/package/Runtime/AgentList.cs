using System;
using System.Collections;
using System.Collections.Generic;

namespace Goap
{
/// <summary>
/// Agents that are read and written together, in one native call each time. Entry `i` of an array
/// is agent `i`'s. An entry that fails is skipped, and the call throws after doing the rest.
/// </summary>
public sealed class AgentList : IReadOnlyList<Agent>
{
    readonly Instance instance;
    ulong[] handles = new ulong[16];

    public AgentList(Instance instance) => this.instance = Native.Required(
        instance, nameof(instance));

    public int Count { get; private set; }

    public Agent this[int index] => new Agent(instance, handles[Checked(index)]);

    public void Add(Agent agent)
    {
        if (Count == handles.Length) Array.Resize(ref handles, 2 * Count);
        handles[Count++] = agent.Handle;
    }

    /// <summary>The last agent takes its place. The agent itself lives on.</summary>
    public void RemoveAtSwapBack(int index) => handles[Checked(index)] = handles[--Count];

    public void Clear() => Count = 0;

    /// <summary>Unlike the indexer, it makes garbage.</summary>
    public IEnumerator<Agent> GetEnumerator()
    {
        for (int i = 0; i < Count; ++i) yield return this[i];
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    // These set a fact or a variable, or send on a channel. Choices are `uint`.

    public unsafe void Set(Id id, bool[] values)
    {
        fixed(void* first = values) Set(id, ValueKind.Flag, values, first);
    }

    public unsafe void Set(Id id, uint[] values)
    {
        fixed(void* first = values) Set(id, ValueKind.Choice, values, first);
    }

    public unsafe void Set(Id id, long[] values)
    {
        fixed(void* first = values) Set(id, ValueKind.Whole, values, first);
    }

    public unsafe void Set(Id id, double[] values)
    {
        fixed(void* first = values) Set(id, ValueKind.Real, values, first);
    }

    public unsafe void Set(Id id, BigNumber[] values)
    {
        fixed(void* first = values) Set(id, ValueKind.Big, values, first);
    }

    public unsafe void Set(Id id, Vec3[] values)
    {
        fixed(void* first = values) Set(id, ValueKind.Point, values, first);
    }

    public unsafe void Set(Id id, Entity[] values)
    {
        fixed(void* first = values) Set(id, ValueKind.Entity, values, first);
    }

    // These read what an agent's indexer does.

    public unsafe void Get(Id id, bool[] values)
    {
        fixed(void* first = values) Get(id, ValueKind.Flag, values, first);
    }

    public unsafe void Get(Id id, uint[] values)
    {
        fixed(void* first = values) Get(id, ValueKind.Choice, values, first);
    }

    public unsafe void Get(Id id, long[] values)
    {
        fixed(void* first = values) Get(id, ValueKind.Whole, values, first);
    }

    public unsafe void Get(Id id, double[] values)
    {
        fixed(void* first = values) Get(id, ValueKind.Real, values, first);
    }

    public unsafe void Get(Id id, BigNumber[] values)
    {
        fixed(void* first = values) Get(id, ValueKind.Big, values, first);
    }

    public unsafe void Get(Id id, Vec3[] values)
    {
        fixed(void* first = values) Get(id, ValueKind.Point, values, first);
    }

    public unsafe void Get(Id id, Entity[] values)
    {
        fixed(void* first = values) Get(id, ValueKind.Entity, values, first);
    }

    /// <summary>Gives the results of a check that the action does not override.</summary>
    public unsafe void SetChecks(Id action, Check[] checks)
    {
        fixed(ulong* agents = handles) fixed(void* first = checks)
        {
            instance.Check(Native.goap_agents_set_checks(instance.Handle, agents,
                Native.Count(checks, Count, nameof(checks)), action, (goap_check*)first));
        }
    }

    public unsafe void GetInfo(AgentInfo[] infos)
    {
        uint count = Native.Count(infos, Count, nameof(infos));
        if (count > 0) infos[0].Raw.size = (uint)sizeof(goap_agent_info);
        fixed(ulong* agents = handles) fixed(void* first = infos)
        {
            instance.Check(Native.goap_agents_describe(
                instance.Handle, agents, count, (goap_agent_info*)first));
        }
    }

    unsafe void Set(Id id, ValueKind kind, Array values, void* first)
    {
        fixed(ulong* agents = handles)
        {
            instance.Check(Native.goap_agents_set(instance.Handle, agents,
                Native.Count(values, Count, nameof(values)), id, (uint)kind, first));
        }
    }

    unsafe void Get(Id id, ValueKind kind, Array values, void* first)
    {
        fixed(ulong* agents = handles)
        {
            instance.Check(Native.goap_agents_get(instance.Handle, agents,
                Native.Count(values, Count, nameof(values)), id, (uint)kind, first));
        }
    }

    int Checked(int index) => index >= 0 && index < Count
                                  ? index
                                  : throw new ArgumentOutOfRangeException(nameof(index));
}
}
