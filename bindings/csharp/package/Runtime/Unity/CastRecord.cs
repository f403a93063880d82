#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Goap
{
// Saves which entity each body is, and after a restore gives each body the one that it was. So all
// that the save says of an entity is again said of the same body.
//
// The memo's first line is the last number counted out, and its second the world's save. Each
// further line has a body's entity, whether the stage has paused its agent, and its id, escaped as
// in a URI.
internal static class CastRecord
{
    public static string Write(Cast cast, World world)
    {
        var memo =
            new StringBuilder(FormattableString.Invariant($"{(ulong)cast.Last}\n{world.Save()}"));
        foreach (Role role in cast.Roles.Values.Concat(cast.Absent.Values).OrderBy(r => r.Entity))
        {
            memo.AppendFormat(CultureInfo.InvariantCulture, "\n{0} {1} {2}", (ulong)role.Entity,
                role.Suspended ? 1 : 0, Uri.EscapeDataString(role.Id));
        }
        return memo.ToString();
    }

    // `agents` are the restored ones that a body could have. A body that gets none is left without.
    public static void Restore(
        Cast cast, World world, string memo, Dictionary<Entity, Agent> agents, RestoreResult result)
    {
        List<Role> bodies = cast.Roles.Values.OrderBy(role => role.Ordinal).ToList();
        Dictionary<Entity, Role> saved = Read(memo, agents, out Entity last);
        Dictionary<Role, Role> matches =
            memo != "" ? MatchByIds(bodies, saved) : MatchByOrder(bodies, saved);

        if (memo != "")
            world.Restore(memo.Split('\n')[1]);
        else
        {
            // The game may have formed squads at its start, and not have saved the world.
            world.MoveSquadMembers(
                matches.Where(match => match.Key.Entity == BodyIds.EntityOf(match.Key.Id))
                    .ToDictionary(match => match.Key.Entity, match => match.Value.Entity));
        }

        if (last > cast.Last) cast.Last = last;
        cast.Roles.Clear();
        foreach (Role body in bodies)
        {
            if (matches.TryGetValue(body, out Role former))
            {
                body.Entity = former.Entity;
                saved.Remove(former.Entity);
            }
            else if (body.Name != null)
                body.Entity = BodyIds.EntityOf(body.Name);
            else if (body.Entity <= last || memo == "")
                body.Entity = ++cast.Last;
            body.Agent = former?.Agent ?? default;
            body.Suspended = former != null && former.Suspended;
            cast.Roles.Add(body.Entity, body);
            Describe(body, hasIds: memo != "", result: result);
        }

        cast.Absent.Clear();
        foreach (Role role in saved.Values)
        {
            if (role.Agent.Exists) result.Add($"the agent of \"{role.Id}\" waits for its body");
            // Without an agent, there is nothing to keep but an entity that the id does not give.
            bool renumbered = role.Name != null && role.Entity != BodyIds.EntityOf(role.Name);
            if (role.Agent.Exists || renumbered) cast.Absent[role.Id] = role;
        }
    }

    static void Describe(Role body, bool hasIds, RestoreResult result)
    {
        if (body.Type == null) return;
        string who = $"{body.Body.name} (\"{body.Id}\")";
        string guess =
            $"{who} has the agent of entity {(ulong)body.Entity} by the order of enabling";
        if (!body.Agent.Exists)
            result.Add($"{who} is not in the save, and starts afresh");
        else if (!hasIds)
            result.AddLoss($"{guess}, since the save has no ids");
        else if (body.Name == null)
            result.Add($"{guess}; give it a SaveId when it is spawned");
    }

    // An agent that the memo does not list is the game's own. Without a memo, each is a body's.
    static Dictionary<Entity, Role> Read(
        string memo, Dictionary<Entity, Agent> agents, out Entity last)
    {
        if (memo == "")
        {
            last = agents.Keys.DefaultIfEmpty().Max();
            return agents.ToDictionary(
                entry => entry.Key, entry => new Role { Entity = entry.Key, Agent = entry.Value });
        }
        string[] lines = memo.Split('\n');
        if (lines.Length < 2) throw Damaged();
        last = EntityOf(lines[0]);
        var saved = new Dictionary<Entity, Role>();
        foreach (string[] fields in lines.Skip(2).Select(line => line.Split(' ')))
        {
            if (fields.Length < 3) throw Damaged();
            string id = Uri.UnescapeDataString(fields[2]);
            var role = new Role {
                Name = BodyIds.IsNumber(id, out Entity _) ? null : id,
                Entity = EntityOf(fields[0]),
                Suspended = fields[1] == "1",
            };
            agents.TryGetValue(role.Entity, out role.Agent);
            saved[role.Entity] = role;
        }
        return saved;
    }

    static Entity EntityOf(string text)
    {
        if (ulong.TryParse(text, NumberStyles.None, CultureInfo.InvariantCulture, out ulong number))
            return (Entity)number;
        throw Damaged();
    }

    public static Exception Damaged() => new GoapException(
        Status.BadContent, "the save is damaged: \"memo\" does not list the bodies of a stage");

    static AgentType TypeOf(Role saved) => saved.Agent.Exists ? saved.Agent.Type : null;

    // A number, unlike a name, may well be another body's in this run, so the types must agree.
    static Dictionary<Role, Role> MatchByIds(List<Role> bodies, Dictionary<Entity, Role> saved)
    {
        ILookup<string, Role> byId = saved.Values.ToLookup(role => role.Id);
        var matches = new Dictionary<Role, Role>();
        foreach (Role body in bodies)
        {
            Role former = byId[body.Id].FirstOrDefault();
            if (former != null && (body.Name != null || TypeOf(former) == body.Type))
                matches[body] = former;
        }
        return matches;
    }

    // In a save without ids, entities were numbered in the order of enabling. Agents whose numbers
    // now belong to another kind of body go to the bodies of their type that are left, in order.
    static Dictionary<Role, Role> MatchByOrder(List<Role> bodies, Dictionary<Entity, Role> saved)
    {
        var matches = new Dictionary<Role, Role>();
        var left = new SortedDictionary<Entity, Role>(saved);
        foreach (Role body in bodies)
        {
            if (!saved.TryGetValue(body.Ordinal, out Role former))
                former = new Role { Entity = body.Ordinal };
            if (TypeOf(former) != body.Type) continue;
            matches[body] = former;
            left.Remove(former.Entity);
        }
        foreach (Role body in bodies.Where(body => !matches.ContainsKey(body)))
        {
            Role former = left.Values.FirstOrDefault(role => TypeOf(role) == body.Type);
            if (former == null) continue;
            matches[body] = former;
            left.Remove(former.Entity);
        }
        return matches;
    }
}
}
#endif
