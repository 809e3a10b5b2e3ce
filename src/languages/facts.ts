// What an extractor knows about one file, in a form that belongs to no language.
import type { GraphNode, SymbolKind } from '../graph/model.ts';
import type { Routing } from './routes.ts';

/** An expression: an offset into `FileFacts.code`. Local variables are gone, replaced by what they were bound to. */
export type Expr = number;

/** An index into `FileFacts.declarations`. Zero is the file itself. */
export type DeclarationIndex = number;

/** The declaration of the file itself, whose members are its exports. */
export const FILE: DeclarationIndex = 0;

/** `variable` covers fields. An `alias` names a type. Interfaces, object literals and TS namespaces are classes. */
export type DeclarationKind = 'file' | 'function' | 'class' | 'variable' | 'alias' | 'typeParameter';

export interface Parameter {
  name: string;
  /** Unknown when not declared. For a rest parameter, the type of one argument. */
  type: Expr;
  optional?: boolean;
  rest?: boolean;
  /** For a rest parameter, the type of one argument that stands for all of the rest. */
  all?: Expr;
}

export interface Declaration {
  kind: DeclarationKind;
  /** Empty for a lambda, an object literal or a type literal. */
  name: string;
  /** The node's id within the file. What is not a node has none, and its references count for the node around it. */
  localId?: string;
  /** Of a class or a file: what each key means to a member look-up or an importer. */
  members?: Record<string, Expr>;
  /** Types, in look-up order. For a type parameter, its bounds. */
  bases?: Expr[];
  typeParameters?: Expr[];
  /** Without the receiver. */
  parameters?: Parameter[];
  /** The declared type of a variable, the declared result of a function, or what an alias stands for. */
  type?: Expr;
  /** Where there is no declared type: what a variable is assigned, or a function returns. */
  inferred?: Expr;
  /** The type that a true result proves of the first argument. */
  guard?: Expr;
  /** What decorators make of a function. It counts only where it is an instance of one of the project's classes. */
  becomes?: Expr;
  /** A function that runs when it is read, as a property does. */
  getter?: boolean;
  /** One of several signatures under one key, of which a call's arguments choose one. */
  overload?: boolean;
  /** A class that has no value at run time, as an interface in TypeScript. */
  typeOnly?: boolean;
  /** An interface that any class with its methods implements. It is published in `structuralNamespace`. */
  structural?: boolean;
  /** For choosing overloads: a class that every value fits, as Java's `Object`. */
  universal?: boolean;
  /** For choosing overloads: a primitive type. */
  neverNull?: boolean;
  /** For choosing overloads: the types that its values convert to unasked, best first. */
  convertsTo?: Expr[];
  /** It is for another platform or configuration than the usual one, as a whole file may be. */
  isVariant?: boolean;
  /** A function that overrides nothing, whatever its name: a constructor, or a private or static method. */
  standalone?: boolean;
  /**
   * For an anonymous class block, the type to which it adds its members and bases. The block is published under that
   * type's name in `Semantics.extensionNamespace`. For an extension function, the type of its receiver.
   */
  extends?: Expr;
}

export interface FileFacts {
  path: string;
  /** `Language.name`. */
  language: string;
  strings: string[];
  /** Expressions, each as its operator, its number of operands, and the operands. */
  code: Int32Array;
  /** Four numbers each: its `ReferenceKind`, the declaration it stands in, its expression and its line. */
  references: Int32Array;
  declarations: Declaration[];
  /** Modules and types whose members are in scope without a prefix, first come first. */
  opens: Expr[];
  /** Modules whose members importers of this file also get. */
  reexports: Expr[];
  /** When given, the only keys that pass from this file through another's `opens` or `reexports`. */
  wildcardKeys?: string[];
  /** It is for another platform or configuration than the usual one, whose namesakes its declarations stand in for. */
  isVariant?: boolean;
  routing?: Routing;
  /** What other files can find here by name alone: for each namespace, the expression under each key. */
  published: Record<string, Record<string, Expr>>;
}

export interface Extraction {
  /** The file's symbols, without the file itself. */
  nodes: GraphNode[];
  /** For each of `nodes`, the id of the symbol or file that defines it. */
  parents: string[];
  facts: FileFacts;
  /** The last thing of this name that is used or called on a line. */
  referenceTo(name: string, line: number): Expr | undefined;
}

/** Makes a declaration a node of the graph. */
export interface SymbolInfo {
  kind: SymbolKind;
  line: number;
  endLine: number;
  signature?: string;
  doc?: string;
  /** By default the name, after the qualified name of the node around it. */
  qualname?: string;
  /** Tells overloads or traits apart, as the id's `#` suffix. Remaining namesakes are numbered in order. */
  suffix?: string;
  /** Joins the previous node of this id, as overload signatures and a getter's setter do. */
  merge?: boolean;
  props?: GraphNode['props'];
}
