/** The checks of each curve, for the scripts that run both. */
import * as arithmetic from './arithmetic.ts';
import * as fields from './fields.ts';
import * as inputs from './inputs.ts';
import * as sm2Arithmetic from './sm2/arithmetic.ts';
import * as sm2Fields from './sm2/fields.ts';
import * as sm2Inputs from './sm2/inputs.ts';

export const X25519 = { ...arithmetic, ...fields, ...inputs };
export const SM2 = { ...sm2Arithmetic, ...sm2Fields, ...sm2Inputs };
