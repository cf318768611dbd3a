/** The vendor's scanner, as a prompt that offers a few codes. Making a code, and reading one from a picture, are gaps. */
import { asynchronous, businessError } from '../host/errors';
import { buildEnum } from '../host/facts';
import { openEnded } from '../host/gap';
import { simulated } from '../host/invention';
import { askToChoose, say } from './ability/ask';

const ScanType = buildEnum(
  'FORMAT_UNKNOWN AZTEC_CODE CODABAR_CODE CODE39_CODE CODE93_CODE CODE128_CODE DATAMATRIX_CODE EAN8_CODE EAN13_CODE ' +
    'ITF14_CODE PDF417_CODE QR_CODE UPC_A_CODE UPC_E_CODE MULTIFUNCTIONAL_CODE ONE_D_CODE=100 TWO_D_CODE ALL=1001',
);
const ScanErrorCode = buildEnum('INTERNAL_ERROR=1000500001 SCAN_SERVICE_CANCELED');
const ScanSource = buildEnum('CAMERA PHOTO');

/** Each with its type, and the family of types that it is in. */
const CODES = [
  { originalValue: 'https://example.com/', scanType: ScanType.QR_CODE, family: ScanType.TWO_D_CODE },
  { originalValue: '6901234567892', scanType: ScanType.EAN13_CODE, family: ScanType.ONE_D_CODE },
];

async function scan(options?: { scanTypes?: unknown[] }): Promise<object> {
  const types = options?.scanTypes?.length ? options.scanTypes : [ScanType.ALL];
  const codes = CODES.filter(({ scanType, family }) =>
    [ScanType.ALL, scanType, family].some((one) => types.includes(one)),
  );
  const [code] = await askToChoose(say('扫一扫', 'Scan a code'), codes, ({ originalValue }) => originalValue);
  if (!code)
    throw businessError(Number(ScanErrorCode.SCAN_SERVICE_CANCELED), 'The user canceled the barcode scanning.');
  return { scanType: code.scanType, originalValue: code.originalValue, source: ScanSource.CAMERA };
}

export const scanCore = { ScanType, ScanErrorCode, ScanSource };

export const scanBarcode = openEnded(
  {
    startScanForResult: asynchronous(
      simulated('@kit.ScanKit.scanBarcode.startScanForResult', (_context: unknown, options?: object) => scan(options)),
    ),
    startScan: asynchronous(simulated('@kit.ScanKit.scanBarcode.startScan', scan)),
  },
  '@kit.ScanKit.scanBarcode',
);
