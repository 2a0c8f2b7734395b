// Short names for the schemas of openapi.yaml, for the JSDoc of server/web/ and these tests.
// Not a .d.ts, which `skipLibCheck` would leave unchecked: a lost schema would then pass as `any`.
import type { components } from "../../build/api-types.js";

type Schemas = components["schemas"];

declare global {
  namespace Api {
    type PositionFields = Schemas["PositionFields"];
    type PositionRequest = Schemas["PositionRequest"];
    type AnalyzeRequest = Schemas["AnalyzeRequest"];
    type SolveRequest = Schemas["SolveRequest"];
    type ReviewRequest = Schemas["ReviewRequest"];

    type Games = Schemas["Games"];
    type Game = Schemas["GameDescription"];
    type Limits = Schemas["Limits"];
    // The page looks counters up by the names that /v1/games gives.
    type Position = Omit<Schemas["Position"], "counters"> & { counters: Record<string, number> };
    type Analysis = Schemas["Analysis"];
    type Progress = Schemas["Progress"];
    type TreeNode = Schemas["TreeNode"];
    type Line = Schemas["Line"];
    type Threat = Schemas["Threat"];
    type Boards = Schemas["Boards"];
    type GoGroup = Schemas["GoGroup"];
    type Ray = NonNullable<Position["rays"]>[number];
    type Target = NonNullable<Position["targets"]>[number];
    type Solution = Schemas["Solution"];
    type Review = Schemas["Review"];
    type JudgedMove = Schemas["JudgedMove"];
    type ReviewedMove = Schemas["ReviewedMove"];
    type ErrorAnswer = Schemas["ErrorAnswer"];
  }
}
