/** Signing in with a made-up HUAWEI ID. The login panel, addresses, invoices and real-name checks are gaps. */
export { authentication } from './@hms.core.authentication';
export { LoginWithHuaweiIDButton, loginComponentManager } from './@hms.core.account.LoginComponent';
