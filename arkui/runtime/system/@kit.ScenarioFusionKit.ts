/** The vendor's `FunctionalButton`. It gives a phone number's code or an avatar; its other uses are gaps. */
import { composed, plain } from '../advanced/composed';
import { recorder } from '../controls/controller';
import { call } from '../controls/widget';
import { answer } from '../host/errors';
import { buildEnum } from '../host/facts';
import { openEnded, reportGap, unsupported } from '../host/gap';
import { Use, simulation } from '../host/invention';
import { fields } from '../visual/units';
import { CREDENTIAL, cancelled, consent } from './ability/account';
import { pickPhoto } from './files/choosing';

async function phoneNumber(): Promise<object> {
  await consent('手机号', 'phone number');
  return { code: CREDENTIAL.authorizationCode };
}

async function avatar(): Promise<object> {
  const [avatarUri] = (await pickPhoto()).photoUris;
  if (avatarUri === undefined) throw cancelled();
  return { avatarUri };
}

/** In the order of `OpenType`: its member, the controller's listener, and what gives the result. */
const USES: [string, string, (() => Promise<object>)?][] = [
  ['GET_PHONE_NUMBER', 'onGetPhoneNumber', phoneNumber],
  ['GET_REALTIME_PHONENUMBER', 'onGetRealtimePhoneNumber', phoneNumber],
  ['LAUNCH_APP', 'onLaunchApp'],
  ['OPEN_SETTING', 'onOpenSetting'],
  ['CHOOSE_AVATAR', 'onChooseAvatar', avatar],
  ['CHOOSE_ADDRESS', 'onChooseAddress'],
  ['CHOOSE_INVOICE_TITLE', 'onChooseInvoiceTitle'],
  ['REAL_NAME_AUTHENTICATION', 'onRealNameAuthentication'],
  ['FACE_AUTHENTICATION', 'onFaceAuthentication'],
  ['CHOOSE_LOCATION', 'onChooseLocation'],
  ['SUBSCRIBE_LIVE_VIEW', 'onSubscribeLiveView'],
  ['PERMISSION_SETTING', 'onPermissionSetting'],
  ['REQUEST_SUBSCRIBE_MESSAGE', 'onRequestSubscribeMessage'],
  ['SHARE', 'onShare'],
  ['FEEDBACK', 'onFeedback'],
  ['GET_PHONE_NUMBER_AND_RISK_LEVEL', 'onGetPhoneNumberAndRiskLevel'],
];

/** It records each listener with what reports that listener's outcome. */
class FunctionalButtonController {
  readonly given: Record<string, { listener: unknown; report(): void } | undefined> = {};
}

const gapOf = (member: string): string => `FunctionalButton(${member})`;

for (const [member, event, result] of USES) {
  const begin = result && simulation(`@kit.ScenarioFusionKit.${event}`);
  const value = function (this: FunctionalButtonController, listener: unknown): FunctionalButtonController {
    const use = new Use(event);
    this.given[event] = { listener, report: begin?.() ?? ((): void => reportGap(gapOf(member), use)) };
    return this;
  };
  Object.defineProperty(FunctionalButtonController.prototype, event, { value, writable: true, configurable: true });
}

function press(openType: number, controller: FunctionalButtonController | undefined): void {
  const [member, event, result] = USES[openType];
  const given = controller?.given[event];
  if (!result && !given) reportGap(gapOf(member));
  const respond = (error: unknown, value: unknown): void => {
    if (!result || !error) given?.report();
    call(given?.listener, error, value);
  };
  void answer([respond], result ?? ((): Promise<object> => Promise.reject(unsupported(gapOf(member)))));
}

export const FunctionalButton = composed('params controller', (given) =>
  plain('Button', () => {
    const { openType, label, styleOption } = fields(given.params);
    const { styleConfig, disabled } = fields(styleOption);
    const onClick = (): void => press(Number(openType), given.controller as FunctionalButtonController | undefined);
    return [[label], { ...fields(fields(styleConfig).given), enabled: disabled !== true, onClick }];
  }),
);

export const functionalButtonComponentManager = openEnded(
  {
    OpenType: buildEnum(USES.map(([member]) => member).join(' ')),
    SizeType: buildEnum('DEFAULT MINI'),
    HoverClassType: buildEnum('NONE HOVER_CLASS'),
    ColorType: buildEnum('DEFAULT PRIMARY WARN'),
    FunctionalButtonController,
    ButtonConfig: recorder(
      'type stateEffect fontColor fontSize fontWeight fontStyle fontFamily width height size constraintSize padding ' +
        'margin backgroundColor backgroundImage backgroundImageSize backgroundImagePosition opacity border ' +
        'borderStyle borderWidth borderColor borderRadius borderImage scale align markAnchor offset enabled ' +
        'loadingColor loadingWidth loadingHeight loadingPadding loadingMargin',
    ),
  },
  '@kit.ScenarioFusionKit.functionalButtonComponentManager',
);
