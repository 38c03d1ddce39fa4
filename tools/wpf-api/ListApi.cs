// Writes the public types of the presentation namespace of XAML, with their own members, as JSON.
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Text.Json;
using System.Windows;
using System.Windows.Markup;
using System.Windows.Media;
using Record = System.Collections.Generic.Dictionary<string, object>;

static class ListApi
{
    const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    static void Main(string[] args)
    {
        var assemblies = new[] { typeof(DependencyObject).Assembly, typeof(Visual).Assembly, typeof(Window).Assembly };
        var spaces = new HashSet<string>();
        foreach (var assembly in assemblies)
            foreach (XmlnsDefinitionAttribute definition in assembly.GetCustomAttributes(typeof(XmlnsDefinitionAttribute), false))
                if (definition.XmlNamespace.EndsWith("/2006/xaml/presentation")) spaces.Add(definition.ClrNamespace);
        var types = new List<object>();
        foreach (var assembly in assemblies)
            foreach (var type in assembly.GetExportedTypes())
                if (!type.IsNested && !type.IsInterface && !type.IsGenericType && spaces.Contains(type.Namespace)) types.Add(Describe(type));
        File.WriteAllText(args[0], JsonSerializer.Serialize(types));
    }

    static Record Describe(Type type)
    {
        var bases = new List<string>();
        for (var above = type.BaseType; above != null; above = above.BaseType) bases.Add(above.Name);
        var members = new List<object>();
        foreach (var member in type.GetMembers(Own))
        {
            var method = member as MethodInfo;
            if (member is Type || member.Name == "value__" || (method != null && method.IsSpecialName && !method.Name.StartsWith("op_"))) continue;
            members.Add(Describe(member));
        }
        return new Record
        {
            ["name"] = type.Name, ["namespace"] = type.Namespace, ["bases"] = bases, ["members"] = members,
        };
    }

    static Record Describe(MemberInfo member)
    {
        var record = new Record { ["name"] = member.Name, ["kind"] = member.MemberType.ToString() };
        if (member is MethodBase method)
        {
            record["isStatic"] = method.IsStatic;
            record["parameters"] = Array.ConvertAll(method.GetParameters(), parameter => parameter.ParameterType.Name);
        }
        if (member is FieldInfo field) record["isStatic"] = field.IsStatic;
        if (member is PropertyInfo property)
        {
            record["isStatic"] = property.GetAccessors()[0].IsStatic;
            record["isIndexer"] = property.GetIndexParameters().Length > 0;
            record["canSet"] = property.GetSetMethod() != null;
            record["isCollection"] = typeof(IEnumerable).IsAssignableFrom(property.PropertyType) && property.PropertyType != typeof(string) && !property.PropertyType.Name.StartsWith("IEnumerable");
        }
        return record;
    }
}
