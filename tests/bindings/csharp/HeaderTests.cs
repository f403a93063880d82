using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using NUnit.Framework;

namespace Goap.Tests
{
// Writes what the wrapper assumes as C, and has the C compiler hold it against the header.
public class HeaderTests
{
    const BindingFlags Fields =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    static readonly Type[] publicStructs = {
        typeof(Vec3),
        typeof(Step),

        typeof(Area),
        typeof(Neighbor),
        typeof(Body),
        typeof(Sighting),
        typeof(Figure),
    };

    static readonly Dictionary<Type, string> others = new Dictionary<Type, string> {
        [typeof(byte)] = "char",
        [typeof(uint)] = "uint32_t",
        [typeof(long)] = "int64_t",
        [typeof(ulong)] = "uint64_t",
        [typeof(float)] = "float",
        [typeof(void)] = "void",
        [typeof(Id)] = "goap_id",
        [typeof(Entity)] = "goap_entity",
        [typeof(Status)] = "goap_status",
        [typeof(InstanceHandle)] = "goap_instance*",
        [typeof(IntPtr)] = "goap_instance*",
    };

    static readonly Dictionary<Type, string> prefixes = new Dictionary<Type, string> {
        [typeof(Status)] = "",
        [typeof(IdKind)] = "",
        [typeof(ValueKind)] = "",
        [typeof(Axes)] = "",
        [typeof(MoveStatus)] = "",
        [typeof(Mode)] = "MODE_",
        [typeof(PlanStatus)] = "PLAN_",
        [typeof(Reason)] = "REASON_",
        [typeof(EventKind)] = "EVENT_",
        [typeof(ShapeKind)] = "SHAPE_",
        [typeof(SquadOrderKind)] = "SQUAD_ORDER_",
    };

    static string Snake(
        string name) => Regex.Replace(name, "(?<=[a-z])(?=[A-Z])", "_").ToLowerInvariant();

    static string NameInC(Type type) => type == typeof(byte**) ? "const char**"
                                        : type.IsPointer ? NameInC(type.GetElementType()) + "*"
                                        : others.ContainsKey(type)     ? others[type]
                                        : publicStructs.Contains(type) ? "goap_" + Snake(type.Name)
                                                                       : type.Name;

    static string Holds(
        string left, object right) => $"_Static_assert({left} == {right}, \"{left}\");";

    static IEnumerable<string> Layout(Type type)
    {
        string name = NameInC(type);
        yield return Holds($"sizeof({name})", Marshal.SizeOf(type));
        foreach (FieldInfo field in type.GetFields(Fields))
        {
            long offset = (long)Marshal.OffsetOf(type, field.Name);
            string member =
                (type == typeof(goap_value) && offset == 8 ? "as." : "") + Snake(field.Name);
            Type held = field.FieldType;
            int size = held.IsPointer
                           ? IntPtr.Size
                           : Marshal.SizeOf(held.IsEnum ? Enum.GetUnderlyingType(held) : held);
            yield return Holds($"offsetof({name}, {member})", offset);
            yield return Holds($"sizeof((({name}*)0)->{member})", size);
        }
    }

    // A call compiles without a warning only if each argument converts without loss.
    static string Call(MethodInfo function)
    {
        ParameterInfo[] parameters = function.GetParameters();
        string declared =
            string.Join(", ", parameters.Select(p => NameInC(p.ParameterType) + " " + p.Name));
        string passed = string.Join(", ", parameters.Select(p => p.Name));
        return $"const {NameInC(function.ReturnType)} call_{function.Name}({declared}) " +
               $"{{ return {function.Name}({passed}); }}";
    }

    static string Complaints(IEnumerable<string> lines)
    {
        string include = Environment.GetEnvironmentVariable("GOAP_C_INCLUDE");
        var start = new ProcessStartInfo(
            "cc", $"-std=c11 -Werror -Wconversion -fsyntax-only -I\"{include}\" -xc -") {
            UseShellExecute = false,
            RedirectStandardInput = true,
            RedirectStandardError = true,
        };
        using (Process compiler = Process.Start(start))
        {
            compiler.StandardInput.WriteLine("#include <stddef.h>\n#include \"goap/goap.h\"");
            foreach (string line in lines) compiler.StandardInput.WriteLine(line);
            compiler.StandardInput.Close();
            return compiler.StandardError.ReadToEnd();
        }
    }

    [Test]
    public void StructsHaveTheHeadersLayouts()
    {
        IEnumerable<Type> mirrors =
            typeof(Native).Assembly.GetTypes().Where(t => t.Name.StartsWith("goap_"));
        Assert.AreEqual(
            "", Complaints(mirrors.Concat(publicStructs)
                        .SelectMany(Layout)
                        .Append(Holds("sizeof(goap_instance)", 8 * InstanceHandle.Words))
                        .Append(Holds("sizeof(goap_check)", Marshal.SizeOf<Check>()))
                        .Append(Holds("sizeof(goap_report)", Marshal.SizeOf<Report>()))
                        .Append(Holds("sizeof(goap_agent_info)", Marshal.SizeOf<AgentInfo>()))));
        StringAssert.Contains("goap_vec3", Complaints(new[] { Holds("sizeof(goap_vec3)", 16) }));
    }

    [Test]
    public void FunctionsHaveTheHeadersSignaturesAndExist()
    {
        Assert.AreEqual("",
            Complaints(
                typeof(Native).GetMethods().Where(m => m.Name.StartsWith("goap_")).Select(Call)));
        Marshal.PrelinkAll(typeof(Native));
    }

    [Test]
    public void ConstantsHaveTheHeadersValues()
    {
        IEnumerable<string> constants = typeof(Native)
                                            .GetFields()
                                            .Where(f => f.Name.StartsWith("GOAP_"))
                                            .Select(f => Holds(f.Name, f.GetValue(null)));
        IEnumerable<string> enumerators = prefixes.SelectMany(
            entry => Enum.GetNames(entry.Key).Select(
                name => Holds("GOAP_" + entry.Value + Snake(name).ToUpperInvariant(),
                    (uint)Enum.Parse(entry.Key, name))));
        Assert.AreEqual("", Complaints(constants.Concat(enumerators)));
    }
}
}
