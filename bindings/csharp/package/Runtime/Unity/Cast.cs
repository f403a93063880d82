#if UNITY_5_3_OR_NEWER
using System.Collections.Generic;
using System.Linq;

namespace Goap
{
// The bodies of a stage, by entity. Agents see only those that are enabled.
internal sealed class Cast : Entities
{
    public readonly Dictionary<Entity, Role> Roles = new Dictionary<Entity, Role>();
    // Those of a save whose bodies have not appeared, by id.
    public readonly Dictionary<string, Role> Absent = new Dictionary<string, Role>();
    // The highest number that has been counted out, in this run or before its save.
    public Entity Last;
    // Null unless the bodies go by their `NavMeshAgent`s.
    public BodyMover Mover;
    readonly HashSet<string> names = new HashSet<string>();

    // Whether a body that has appeared has this id, or the entity that goes with it.
    public bool IsTaken(string id)
    {
        if (Absent.ContainsKey(id)) return false;
        if (!BodyIds.IsNumber(id, out Entity number)) return names.Contains(id);
        return Roles.ContainsKey(number) || Absent.Values.Any(role => role.Entity == number);
    }

    // The absent role with that id, or else a new one. An empty id gets the next number.
    public Role Add(string id)
    {
        Entity ordinal = ++Last;
        if (Absent.TryGetValue(id, out Role role))
            Absent.Remove(id);
        else if (id == "")
            role = new Role { Entity = ordinal };
        else if (BodyIds.IsNumber(id, out Entity number))
            role = new Role { Entity = number };
        else
            role = new Role { Name = id, Entity = BodyIds.EntityOf(id) };
        if (role.Name == null && role.Entity > Last) Last = role.Entity;
        role.Ordinal = ordinal;
        Roles.Add(role.Entity, role);
        names.Add(role.Name);
        return role;
    }

    public void Remove(Role role)
    {
        Roles.Remove(role.Entity);
        names.Remove(role.Name);
    }

    public override bool TryGetPosition(Entity entity, out Vec3 position)
    {
        position = Shows(entity, out Role role) ? (Vec3)role.Body.transform.position : default;
        return role != null;
    }

    public override bool TryGetFacing(Entity entity, out Vec3 direction)
    {
        direction = Shows(entity, out Role role) ? (Vec3)role.Body.Facing : default;
        return role != null;
    }

    public override bool TryGetSpawnPoint(Entity entity, out Vec3 point)
    {
        point = Shows(entity, out Role role) ? role.Spawn : default;
        return role != null;
    }

    public override void SetPosition(Entity entity, Vec3 position)
    {
        if (!Shows(entity, out Role role)) return;
        if (Mover != null)
            Mover.Place(role.Body, position);
        else
            role.Body.transform.position = position;
    }

    public override void SetFacing(Entity entity, Vec3 direction)
    {
        if (Shows(entity, out Role role)) role.Body.Facing = direction;
    }

    public override void Query(Area area, List<Neighbor> found)
    {
        foreach (KeyValuePair<Entity, Role> entry in Roles)
        {
            if (!entry.Value.Enabled) continue;
            if (area.Tags != 0 && (area.Tags & entry.Value.Tags) == 0) continue;
            found.Add(new Neighbor { Entity = entry.Key,
                Position = entry.Value.Body.transform.position });
        }
    }

    public bool Shows(Entity entity, out Role role)
    {
        if (Roles.TryGetValue(entity, out role) && !role.Enabled) role = null;
        return role != null;
    }
}
}
#endif
