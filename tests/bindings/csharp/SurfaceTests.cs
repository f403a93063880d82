using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using NUnit.Framework;

namespace Goap.Tests
{
// tests/compat/csharp_surface.txt lists all that a game can name. Lines may only be added to it.
public class SurfaceTests
{
    const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Instance |
                                  BindingFlags.Static | BindingFlags.Public |
                                  BindingFlags.NonPublic;

    static IEnumerable<Type> Types =>
        typeof(Instance).Assembly.GetExportedTypes().Where(type => type.Namespace == "Goap");

    static string Folder([CallerFilePath] string file = "") => Path.GetDirectoryName(file);

    static string When(bool condition, string word) => condition ? word + " " : "";

    static string Name(Type type)
    {
        if (!type.IsGenericType) return type.Name;
        return $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>";
    }

    static string Text(object value) => value is string ? $"\"{value}\""
                                                        : Convert.ToString(value ?? "default",
                                                              CultureInfo.InvariantCulture);

    static string Describe(ParameterInfo parameter)
    {
        object usual = parameter.DefaultValue is Missing ? null : parameter.DefaultValue;
        return When(parameter.IsOut, "out") +
               When(parameter.IsDefined(typeof(ParamArrayAttribute)), "params") +
               $"{Name(parameter.ParameterType)} {parameter.Name}" +
               (parameter.IsOptional ? " = " + Text(usual) : "");
    }

    // Null unless a game can name it. Properties and events are listed by their accessors.
    static string Describe(MemberInfo member)
    {
        if (member is FieldInfo field && (field.IsPublic || field.IsFamily) && !field.IsSpecialName)
        {
            if (field.IsLiteral) return $"{field.Name} = {Text(field.GetRawConstantValue())}";
            return When(field.IsStatic, "static") + When(field.IsInitOnly, "readonly") +
                   $"{Name(field.FieldType)} {field.Name}";
        }
        if (!(member is MethodBase method && (method.IsPublic || method.IsFamily))) return null;
        if (method.DeclaringType.IsSubclassOf(typeof(Delegate)) && method.Name != "Invoke")
            return null;
        return When(method.IsFamily, "protected") + When(method.IsStatic, "static") +
               When(method.IsVirtual && !method.IsFinal, "virtual") +
               (method is MethodInfo info ? Name(info.ReturnType) + " " : "") +
               $"{method.Name}({string.Join(", ", method.GetParameters().Select(Describe))})";
    }

    static IEnumerable<string> Lines(Type type)
    {
        yield return When(type.IsAbstract, "abstract") + When(type.IsSealed, "sealed") +
            (type.IsInterface ? "interface" : "extends " + Name(type.BaseType));
        // These are on one line, because a further one would break the games that implement them.
        string[] required = type.GetMethods(Declared)
                                .Where(method => method.IsAbstract)
                                .Select(method => method.Name)
                                .OrderBy(name => name, StringComparer.Ordinal)
                                .ToArray();
        if (type.IsAbstract) yield return $"requires [{string.Join(", ", required)}]";
        foreach (Type face in type.GetInterfaces().Except(
                     type.BaseType?.GetInterfaces() ?? Type.EmptyTypes))
        {
            yield return "implements " + Name(face);
        }
        foreach (string member in type.GetMembers(Declared).Select(Describe))
        {
            if (member != null) yield return member;
        }
    }

    [Test]
    public void IsThePinnedOne()
    {
        string[] pinned =
            File.ReadAllLines(Path.Combine(Folder(), "../../compat/csharp_surface.txt"));
        string[] present =
            Types.SelectMany(type => Lines(type).Select(line => $"{type.Name}: {line}")).ToArray();
        Assert.IsEmpty(
            string.Join("\n", pinned.Except(present)), "Games may use these, so put them back.");
        string added = string.Join("\n", present.Except(pinned));
        if (added != "")
            Assert.Fail("Make these internal, or add them to the list for good:\n" + added);
    }

    [Test]
    public void HasNoNameThatTheUsualNamespacesOfSystemHave()
    {
        string[] usual = { "System", "System.Collections", "System.Collections.Generic",
            "System.IO", "System.Linq", "System.Text", "System.Threading",
            "System.Threading.Tasks" };
        string[] taken = new[] { typeof(object), typeof(Uri), typeof(Enumerable) }
                             .SelectMany(type => type.Assembly.GetExportedTypes())
                             .Where(type => !type.IsNested && usual.Contains(type.Namespace))
                             .Select(type => type.Name)
                             .ToArray();
        Assert.Contains("Action", taken);
        Assert.IsEmpty(Types.Select(type => type.Name).Intersect(taken));
    }
}
}
