import ts from 'typescript';

/** Writes the .d.ts files of a project. Throws if it does not compile. */
export function emitDeclarations(configFile: string): void {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (diagnostic: ts.Diagnostic) => fail([diagnostic]) };
  const config = ts.getParsedCommandLineOfConfigFile(configFile, {}, host);
  const program = ts.createProgram(config?.fileNames ?? [], config?.options ?? {});
  const errors = ts.getPreEmitDiagnostics(program);
  if (errors.length > 0) fail(errors);
  const afterDeclarations = [() => keepPropDocs(program.getTypeChecker())];
  const { diagnostics } = program.emit(undefined, undefined, undefined, true, { afterDeclarations });
  if (diagnostics.length > 0) fail(diagnostics);
}

function fail(diagnostics: readonly ts.Diagnostic[]): never {
  throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
}

/** tsc drops the JSDoc of props when it writes out a schema's inferred type, and users would have nothing to hover over. */
function keepPropDocs(checker: ts.TypeChecker): ts.Transformer<ts.SourceFile | ts.Bundle> {
  const annotate = (node: ts.TypeNode | undefined, type: ts.Type | undefined): void => {
    if (!node || !type) return;
    if (ts.isTypeOperatorNode(node)) return annotate(node.type, type);
    if (ts.isTypeLiteralNode(node))
      return node.members.filter(ts.isPropertySignature).forEach((each) => annotateProp(each, type));
    const inner = ts.isTupleTypeNode(node) ? node.elements : (node as ts.NodeWithTypeArguments).typeArguments;
    const isReference = (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference;
    const types = type.aliasTypeArguments ?? (isReference ? checker.getTypeArguments(type as ts.TypeReference) : []);
    inner?.forEach((each, index) => annotate(each, types[index]));
  };

  const annotateProp = (signature: ts.PropertySignature, owner: ts.Type): void => {
    const prop = ts.isComputedPropertyName(signature.name) ? undefined : owner.getProperty(signature.name.text);
    if (!prop) return;
    const tags = prop.getJsDocTags(checker).map(({ name, text }) => `@${name} ${ts.displayPartsToString(text)}`);
    const lines = [ts.displayPartsToString(prop.getDocumentationComment(checker)), ...tags].join('\n').trim();
    if (lines && !ts.getSyntheticLeadingComments(signature)) {
      ts.addSyntheticLeadingComment(
        signature,
        ts.SyntaxKind.MultiLineCommentTrivia,
        `*\n * ${lines.replaceAll('\n', '\n * ')}\n `,
        true,
      );
    }
    annotate(signature.type, checker.getTypeOfSymbol(prop));
  };

  return (file) => {
    const statements = ts.isSourceFile(file) ? file.statements.filter(ts.isVariableStatement) : [];
    for (const declaration of statements.flatMap(({ declarationList }) => declarationList.declarations)) {
      const written = ts.getOriginalNode(declaration) as ts.VariableDeclaration;
      if (!written.type) annotate(declaration.type, checker.getTypeAtLocation(written.name));
    }
    return file;
  };
}
